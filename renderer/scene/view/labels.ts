import type { TeamView } from '../../../office/view-types.ts';
import { AGENT_STATES } from '../../../office/words.ts';
import { spriteNamed } from '../art/sheets.ts';
import type { Fit } from '../floor/fit.ts';
import { AISLE, SIDE_WALL } from '../floor/measures.ts';
import { bubbleAt, cellOf, outlineOf } from '../floor/plan.ts';
import { centreOf, clamp, contains, overlap, type Rect } from '../geometry.ts';
import { type Camera, onStage, stageRect } from './camera.ts';
import { bubbleArea, isAsking, type Occupied, sitterArea } from './targets.ts';

// Every rectangle here is in CSS pixels from the stage's top left.

export interface SignPlace extends Rect {
  team: TeamView;
  /** The state is one that wants the user, and is spelled out. */
  worded: boolean;
  /** The state goes under the name. */
  stacked: boolean;
}

export interface PointerPlace extends Rect {
  team: TeamView;
  agentId: string;
  /** Clockwise from pointing right, in radians. */
  angle: number;
}

export interface Labels {
  signs: SignPlace[];
  /** Full-size bubbles, for when the floor is drawn too small for its own to be seen. */
  beacons: Rect[];
  pointers: PointerPlace[];
}

const LINE = 18;
const TWO_LINES = 32;
const NARROWEST_SIGN = 48;
/** A sign would rather move than be cut shorter than this. */
const COMFORTABLE_SIGN = 110;
const ONE_LINE_NEEDS = 210;
const POINTER = { width: 150, height: 28 };
/** Keeps pointers off the edge, and off the zoom buttons on the left. */
const POINTER_MARGIN = { x: 40, y: 6 };

/** The stretches of `line` that no obstacle touches, from left to right. */
function clearStretches(line: Rect, obstacles: readonly Rect[]): Rect[] {
  const blocked = obstacles.filter((obstacle) => overlap(obstacle, line)).sort((a, b) => a.x - b.x);
  let x = line.x;
  return [...blocked, { x: line.x + line.width, width: 0 }].map((obstacle) => {
    const stretch = { ...line, x, width: obstacle.x - x };
    x = Math.max(x, obstacle.x + obstacle.width);
    return stretch;
  });
}

/** On the back wall if it can be, else at the front of the room, else above it. With no clear place, nowhere. */
function placeSign(team: TeamView, room: Rect, obstacles: readonly Rect[], stage: Rect): SignPlace | undefined {
  const shown = overlap(room, stage);
  if (!shown) return undefined;
  const width = team.state === 'needsAnswer' ? Math.max(shown.width, COMFORTABLE_SIGN + 20) : shown.width;
  if (width < NARROWEST_SIGN) return undefined;
  const x = clamp(shown.x, 0, stage.width - width);
  const worded = !['working', 'idle', 'done', 'quiet'].includes(team.state);
  const fits = (stretch: Rect): boolean => stretch.width >= Math.min(width, COMFORTABLE_SIGN) - 0.01;
  for (const side of ['back', 'front', 'above'] as const) {
    for (const stacked of worded ? [false, true] : [false]) {
      const height = stacked ? TWO_LINES : LINE;
      const top = { back: shown.y, front: shown.y + shown.height - height, above: shown.y - height }[side];
      const line = { x, y: clamp(top, 0, stage.height - height), width, height };
      const place = clearStretches(line, obstacles).find(
        (stretch) => fits(stretch) && (stacked || !worded || stretch.width >= ONE_LINE_NEEDS),
      );
      if (place) return { ...place, team, worded, stacked };
    }
  }
  return undefined;
}

function placePointer(asker: Rect, obstacles: readonly Rect[], stage: Rect): Rect & { angle: number } {
  const target = centreOf(asker);
  const reach = {
    x: stage.width - POINTER.width - POINTER_MARGIN.y,
    y: stage.height - POINTER.height - POINTER_MARGIN.y,
  };
  const x = clamp(target.x - POINTER.width / 2, POINTER_MARGIN.x, reach.x);
  const nearestY = clamp(target.y - POINTER.height / 2, POINTER_MARGIN.y, reach.y);
  const pitch = POINTER.height + 4;
  const places = Array.from({ length: 2 * Math.ceil(stage.height / pitch) }, (_, at) => {
    const y = nearestY + (at % 2 ? -1 : 1) * Math.ceil(at / 2) * pitch;
    return { ...POINTER, x, y: clamp(y, POINTER_MARGIN.y, reach.y) };
  });
  const place = places.find((spot) => !obstacles.some((obstacle) => overlap(obstacle, spot))) ?? {
    ...POINTER,
    x,
    y: nearestY,
  };
  const from = centreOf(place);
  return { ...place, angle: Math.atan2(target.y - from.y, target.x - from.x) };
}

/** Places all that is written over the floor, so that none of it covers someone who asks, or another label. */
export function placeLabels(rooms: readonly Occupied[], fit: Fit, camera: Camera, reserved: readonly Rect[]): Labels {
  const stage = stageRect(fit);
  const show = (area: Rect): Rect => onStage(fit, camera, area);
  const bubble = spriteNamed('bubble.ask.0');
  const { signs, beacons, pointers }: Labels = { signs: [], beacons: [], pointers: [] };
  const obstacles = [...reserved];
  for (const { room, sitters } of rooms) {
    for (const sitter of sitters) {
      const area = isAsking(sitter) ? sitterArea(room, sitter) : bubbleArea(room, sitter);
      if (area && sitter.agent.state !== 'quiet') obstacles.push(show(area));
      if (!isAsking(sitter) || camera.scale >= fit.viewport.pixelRatio) continue;
      const head = show({ ...bubbleAt(room, sitter.seat), width: 0, height: 0 });
      beacons.push({
        x: head.x + bubble.x,
        y: Math.max(0, head.y + bubble.y),
        width: bubble.width,
        height: bubble.height,
      });
    }
  }
  obstacles.push(...beacons);
  for (const { team, room, sitters } of rooms) {
    const unseen = sitters.find(
      (sitter) => isAsking(sitter) && !contains(stage, show({ ...bubbleAt(room, sitter.seat), width: 0, height: 0 })),
    );
    if (!unseen) continue;
    const place = placePointer(show(cellOf(room, unseen.seat)), obstacles, stage);
    pointers.push({ ...place, team, agentId: unseen.agent.id });
    obstacles.push(place);
  }
  const urgency = ({ team }: Occupied): number => AGENT_STATES.indexOf(team.state);
  for (const { team, room } of rooms.toSorted((a, b) => urgency(a) - urgency(b))) {
    // Where there is width to spare, the sign leaves the door in the back wall clear.
    const indent = SIDE_WALL + (room.door === 'north' && show(room).width > 260 ? AISLE : 0);
    const wall = show({
      ...outlineOf(room),
      x: room.x + indent,
      width: room.width - indent,
      height: outlineOf(room).height - (room.door === 'north' ? SIDE_WALL : 0),
    });
    const sign = placeSign(team, wall, obstacles, stage);
    if (!sign) continue;
    signs.push(sign);
    obstacles.push(sign);
  }
  return { signs, beacons, pointers };
}
