import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellOf } from '../../../renderer/scene/floor/plan.ts';
import { centreOf, overlap } from '../../../renderer/scene/geometry.ts';
import {
  bringIntoView,
  onStage,
  scalesOf,
  settleCamera,
  stageRect,
  toFloor,
  zoomStep,
} from '../../../renderer/scene/view/camera.ts';
import { placeLabels } from '../../../renderer/scene/view/labels.ts';
import { isAsking, occupiedRooms, sitterArea, targetAt } from '../../../renderer/scene/view/targets.ts';
import { aTeam, offices, see, viewports } from './offices.ts';

function withAsker(team, at) {
  const asker = at % team.agents.length;
  return {
    ...team,
    state: 'needsAnswer',
    agents: team.agents.with(asker, { ...team.agents[asker], state: 'needsAnswer' }),
  };
}

/** An office in which up to three teams ask, seen at any zoom and from anywhere. */
const views = fc
  .record({
    viewport: viewports,
    teams: offices.filter((teams) => teams.length > 0),
    askers: fc.array(fc.nat(70), { minLength: 1, maxLength: 3 }),
    wish: fc.record({ scale: fc.nat(4), x: fc.integer({ min: -4000, max: 0 }), y: fc.integer({ min: -3000, max: 0 }) }),
  })
  .map(({ viewport, teams, askers, wish }) => {
    const life = see(
      undefined,
      teams.map((team, at) => (at < askers.length ? withAsker(team, askers[at]) : team)),
      0,
      { viewport },
    );
    const rooms = occupiedRooms(life);
    const asking = rooms.flatMap(({ team, room, sitters }) =>
      sitters.filter(isAsking).map((sitter) => ({ team, area: sitterArea(room, sitter) })),
    );
    return { fit: life.fit, camera: settleCamera(life.fit, wish), rooms, asking };
  });

const touches = (a, b) => Math.min(overlap(a, b)?.width ?? 0, overlap(a, b)?.height ?? 0) > 0.01;

it('lets no sign cover someone who asks, or another sign', () => {
  fc.assert(
    fc.property(views, ({ fit, camera, rooms, asking }) => {
      const { signs, beacons } = placeLabels(rooms, fit, camera);
      const kept = [...asking.map(({ area }) => onStage(fit, camera, area)), ...beacons, ...signs];
      expect(signs.filter((sign) => kept.some((other) => other !== sign && touches(sign, other)))).toEqual([]);
    }),
    { numRuns: 300 },
  );
});

it('points to whoever asks out of sight, and the pointer leads to them', () => {
  fc.assert(
    fc.property(views, ({ fit, camera, rooms, asking }) => {
      const pointedTo = (from) => placeLabels(rooms, fit, from).pointers.map((pointer) => pointer.team.id);
      for (const { team, area } of asking) {
        if (!overlap(onStage(fit, camera, area), stageRect(fit))) expect(pointedTo(camera)).toContain(team.id);
        expect(pointedTo(bringIntoView(fit, camera, area))).not.toContain(team.id);
      }
    }),
  );
});

it('marks an asker with a full-size bubble and a sign among 300 agents', () => {
  const life = see(
    undefined,
    Array.from({ length: 15 }, (_, at) => aTeam(`team ${at}`, 19)).with(7, withAsker(aTeam('asks', 19), 11)),
  );
  const { beacons, signs } = placeLabels(occupiedRooms(life), life.fit, settleCamera(life.fit));
  expect(life.fit.scale).toBeLessThan(1);
  expect(beacons).toMatchObject([{ agentId: 'asks/11', width: 37 }]);
  expect(signs[0]).toMatchObject({ team: { id: 'asks' }, showsState: true });
});

it('zooms in whole steps about the pointer, and back out to the whole floor', () => {
  const { fit } = see(undefined, [aTeam('shop', 3)]);
  const pointer = { x: 300, y: 200 };
  const whole = settleCamera(fit);
  const closer = zoomStep(fit, whole, 1, pointer);
  expect(scalesOf(fit)).toEqual([2, 3, 4, 5, 6]);
  expect([closer.scale, toFloor(closer, pointer)]).toEqual([3, toFloor(whole, pointer)]);
  expect(zoomStep(fit, zoomStep(fit, closer, -1), -1)).toEqual(whole);
});

it('finds the agent under a desk, the team under its floor, and nothing in the corridor', () => {
  const rooms = occupiedRooms(see(undefined, [aTeam('shop', 3)]));
  const [{ room }] = rooms;
  const points = [centreOf(cellOf(room, 2)), { x: room.x + 8, y: room.y + 60 }, { x: room.x, y: room.corridorY }];
  expect(points.map((point) => targetAt(rooms, point))).toEqual([
    { teamId: 'shop', agentId: 'shop/2' },
    { teamId: 'shop' },
    undefined,
  ]);
});
