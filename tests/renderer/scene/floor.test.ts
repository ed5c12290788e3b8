import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BACK_WALL, LOW_WALL } from '../../../renderer/scene/floor/measures.ts';
import { cellOf } from '../../../renderer/scene/floor/plan.ts';
import { route } from '../../../renderer/scene/floor/routes.ts';
import { boundsOf, overlap } from '../../../renderer/scene/geometry.ts';
import { aTeam, histories, offices, see, viewports } from './offices.ts';

const seatsOf = (room) => Array.from({ length: room.desks }, (_, seat) => seat);
const holds = (outer, inner) => JSON.stringify(boundsOf([outer])) === JSON.stringify(boundsOf([outer, inner]));
const placesOf = (life, ids) => ids.map((id) => life.fit.floor.rooms.get(id)).map(({ x, y, rows }) => ({ x, y, rows }));
const forEveryFloor = (check, numRuns = 100) =>
  fc.assert(
    fc.property(histories, (lives) => void lives.map((life) => check(life.fit.floor, life))),
    { numRuns },
  );

describe('whatever comes and goes', () => {
  it('no two rooms overlap, and all lie inside the building', () => {
    forEveryFloor((floor) => {
      const spaces = [floor.lobby, ...floor.lounges, ...floor.rooms.values(), ...floor.wings.map((wing) => wing.gate)];
      expect(spaces.filter((a) => spaces.some((b) => a !== b && overlap(a, b)))).toEqual([]);
      expect(spaces.filter((space) => !holds({ ...floor, x: 0, y: 0 }, space))).toEqual([]);
    });
  });

  it('every agent has a desk of their own inside the team’s room', () => {
    forEveryFloor((floor, life) => {
      for (const team of life.moment.snapshot.teams) {
        const room = floor.rooms.get(team.roomId);
        const seats = team.agents.map((agent) => life.seatings.get(team.roomId).sitters.get(agent.id).seat);
        expect(new Set(seats).size).toBe(team.agents.length);
        expect(seats.filter((seat) => seat >= room.desks || !holds(room, cellOf(room, seat)))).toEqual([]);
      }
    });
  });

  it('every machine has a wing, which holds its rooms and no others', () => {
    forEveryFloor(({ wings, rooms }, { moment: { snapshot } }) => {
      expect(new Set(wings.map((wing) => wing.machine))).toEqual(new Set(snapshot.machines.map(({ id }) => id)));
      for (const team of snapshot.teams) {
        const around = wings.filter((wing) => overlap(wing, rooms.get(team.roomId))).map((wing) => wing.machine);
        expect(around).toEqual(snapshot.machines.filter(({ name }) => name === team.machine).map(({ id }) => id));
      }
    }, 40);
  });

  it('the whole floor fits the stage, at whole device pixels unless it is shrunk', () => {
    forEveryFloor(({ width, height }, { fit: { scale, viewport } }) => {
      expect(width * scale).toBeLessThanOrEqual(viewport.width);
      expect(height * scale).toBeLessThanOrEqual(viewport.height);
      expect(scale < 1 || Number.isInteger(scale)).toBe(true);
    });
  });

  it('every desk is reached without crossing a desk, a wall or another room', () => {
    forEveryFloor((floor) => {
      for (const room of floor.rooms.values()) {
        // The sitter's feet are behind the desk, whose base is the lower part of its cell.
        const desks = seatsOf(room)
          .map((seat) => cellOf(room, seat))
          .map((cell) => ({ ...cell, y: cell.y + 28, height: 15 }));
        const backWall = { ...room, height: BACK_WALL };
        const frontWall = { ...room, y: room.y + room.height, height: LOW_WALL };
        const [withDoor, blank] = room.door === 'north' ? [backWall, frontWall] : [frontWall, backWall];
        const walls = [blank, { ...room, width: 4 }, { ...withDoor, x: room.x + 24, width: room.width - 24 }];
        const others = [...floor.rooms.values(), ...floor.lounges].filter((other) => other !== room);
        const solid = [...desks, ...walls, ...others];
        const places = ['street', 'board', { visiting: 0 }, { visiting: room.desks - 1 }, { chair: room.desks >> 1 }];
        const paths = seatsOf(room).flatMap((chair) => places.map((place) => route(floor, room, { chair }, place)));
        const steps = paths.flatMap((path) =>
          path.slice(1).map((to, at) => boundsOf([path[at], to].map((end) => ({ ...end, width: 1, height: 1 })))),
        );
        expect(steps.filter((step) => step.width > 1 && step.height > 1)).toEqual([]);
        expect(steps.filter((step) => solid.some((thing) => overlap(step, thing)))).toEqual([]);
      }
    }, 30);
  });

  it('a folder goes straight to the desk behind, with no trip to the aisle', () => {
    forEveryFloor((floor) => {
      for (const room of floor.rooms.values()) {
        const chair = room.desks - 1;
        if (chair % room.rows === 0) continue;
        const path = route(floor, room, { chair }, { visiting: chair - 1 });
        expect(new Set(path.map((point) => point.x)).size).toBe(1);
      }
    }, 30);
  });
});

describe('rooms stay put', () => {
  const someOffices = offices.filter((teams) => teams.length > 1);

  it('when a team leaves or shrinks', () => {
    fc.assert(
      fc.property(viewports, someOffices, (viewport, [, shrinking, ...others]) => {
        const before = see(undefined, [aTeam('leaving', 4), shrinking, ...others], 0, { viewport });
        const staying = [aTeam(shrinking.id, 0, { project: shrinking.project }), ...others];
        const after = see(see(before, staying, 1_000), staying, 40_000);
        const ids = staying.map((team) => team.id);
        expect([...after.fit.floor.rooms.keys()].sort()).toEqual(ids.toSorted());
        expect(placesOf(after, ids)).toEqual(placesOf(before, ids));
      }),
    );
  });

  it('but for a slide along the band, when a team joins or grows and a band has the space', () => {
    fc.assert(
      fc.property(viewports, someOffices, fc.boolean(), (viewport, [first, ...others], joins) => {
        const before = see(undefined, [first, ...others], 0, { viewport });
        const changed = joins
          ? [first, aTeam('new')]
          : [aTeam(first.id, first.agents.length, { project: first.project })];
        const band = before.fit.floor.bands.find(({ lots }) => lots.some(({ id }) => id === first.id));
        fc.pre(band.lots.reduce((free, lot) => free - lot.width, band.right - band.left) >= 72);
        const after = see(before, [...changed, ...others], 1_000);
        const ids = others.map((team) => team.id);
        const [was, is] = [placesOf(before, ids), placesOf(after, ids)];
        expect(after.fit.scale).toBe(before.fit.scale);
        expect(is.map(({ y }) => y)).toEqual(was.map(({ y }) => y));
        expect(is.filter(({ x }, at) => Math.abs(x - was[at].x) > 72)).toEqual([]);
      }),
    );
  });

  it('entirely, while a few teams come in one by one and each takes on members', () => {
    const teams = [];
    let life;
    for (const [step, id] of ['a', 'b', 'c', 'd', 'a', 'b', 'c', 'd'].entries()) {
      const ids = teams.map((team) => team.id);
      teams[step % 4] = aTeam(id, step < 4 ? 0 : 3);
      const next = see(life, [...teams], step * 1_000);
      expect(placesOf(next, ids)).toEqual(placesOf(life, ids));
      life = next;
    }
  });

  it('when a terminal moves on to a new session', () => {
    const before = see(undefined, [aTeam('a', 0, { project: 'shop' }), aTeam('b', 0, { project: 'shop' })]);
    const cleared = aTeam('a2', 0, { project: 'shop', roomId: 'a' });
    const after = see(before, [aTeam('b', 0, { project: 'shop' }), cleared], 1_000);
    expect(after.fit.floor).toBe(before.fit.floor);
    expect(after.seatings.get('a').team).toBe(cleared);
  });
});

it('puts the rooms of one project side by side, whether they are there at the start or join', () => {
  const teams = ['shop', 'docs', 'mail', 'shop', 'docs'].map((project, at) =>
    aTeam(`${project} ${at}`, 1, { project }),
  );
  const oneByOne = teams.reduce((life, _, at) => see(life, teams.slice(0, at + 1), at * 1_000), undefined);
  for (const life of [see(undefined, teams), oneByOne]) {
    const order = life.fit.floor.bands.map((band) => band.lots.map((lot) => lot.project).join(' ')).join(' | ');
    expect(order).toContain('shop shop');
    expect(order).toContain('docs docs');
  }
});

it('keeps a lone team at full size on a short stage', () => {
  const viewport = { width: 720, height: 536, pixelRatio: 2 };
  expect(see(undefined, [aTeam('shop', 3)], 0, { viewport }).fit.scale).toBe(2);
});

it('furnishes rooms for an office with no teams, with nobody in them', () => {
  const { fit, seatings } = see(undefined, []);
  expect(fit.floor.rooms.size).toBeGreaterThan(0);
  expect(seatings.size).toBe(0);
});
