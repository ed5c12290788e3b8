import type { TeamView } from '../../../office/view-types.ts';
import { spriteNamed } from '../art/sheets.ts';
import type { Fit } from '../floor/fit.ts';
import { BOARD, GATE_WIDTH } from '../floor/measures.ts';
import { bubbleAt, outlineOf } from '../floor/plan.ts';
import { centreOf, clamp, contains, overlap, type Point, type Rect } from '../geometry.ts';
import { type Camera, onStage, stageRect } from './camera.ts';
import { placeSigns, type SignPlace } from './signs.ts';
import { bubbleArea, isAsking, type Occupied, sitterArea } from './targets.ts';

// Every rectangle here is in CSS pixels from the stage's top left.

export interface PointerPlace extends Rect {
  team: TeamView;
  agentId: string;
  /** Clockwise from pointing right, in radians. */
  angle: number;
}

export interface WingPlace extends Rect {
  machine: string;
  /** Absent where it would cover someone who asks. */
  plate?: Rect;
}

interface Labels {
  wings: WingPlace[];
  signs: SignPlace[];
  boardSign?: Rect;
  /** Full-size bubbles, for those who ask where their own bubble is too small or is behind the zoom buttons. */
  beacons: (Rect & { agentId: string })[];
  pointers: PointerPlace[];
}

const ZOOM_BUTTONS = { width: 30, height: 82 };
const BOARD_SIGN = { width: 96, height: 24 };
/** A plate may be tall only where it covers nothing but the machine room. */
const PLATE = { leastWidth: 64, height: 32, tallHeight: 60 };
const POINTER = { width: 150, height: 28 };
const POINTER_GAP = 6;

/** At the edge nearest to `target`, or as little above or below that as keeps it clear. */
function placePointer(target: Point, obstacles: readonly Rect[], stage: Rect): Rect & { angle: number } {
  const x = clamp(target.x - POINTER.width / 2, POINTER_GAP, stage.width - POINTER.width - POINTER_GAP);
  const within = (y: number): number => clamp(y, POINTER_GAP, stage.height - POINTER.height - POINTER_GAP);
  const nearest = { ...POINTER, x, y: within(target.y - POINTER.height / 2) };
  const pitch = POINTER.height + POINTER_GAP;
  const spots = Array.from({ length: 2 * Math.ceil(stage.height / pitch) }, (_, at) => ({
    ...nearest,
    y: within(nearest.y + (at % 2 ? -1 : 1) * Math.ceil(at / 2) * pitch),
  }));
  const place = spots.find((spot) => !obstacles.some((obstacle) => overlap(obstacle, spot))) ?? nearest;
  const from = centreOf(place);
  return { ...place, angle: Math.atan2(target.y - from.y, target.x - from.x) };
}

function placeBoardSign(board: Rect, lobby: Rect, stage: Rect): Rect | undefined {
  const sign = { ...BOARD_SIGN, x: Math.max(lobby.x, centreOf(board).x - BOARD_SIGN.width / 2), y: lobby.y };
  return lobby.width >= sign.width && overlap(sign, stage) ? sign : undefined;
}

/** A wing's name hangs over its machine room, at the back or else at the front. */
function placeWings({ floor }: Fit, show: (area: Rect) => Rect, obstacles: readonly Rect[], stage: Rect): WingPlace[] {
  return floor.wings.flatMap((wing) => {
    const area = show({ ...outlineOf(wing), width: wing.width });
    const seen = overlap(area, stage);
    if (!seen) return [];
    // With no team in it, the whole wall is free.
    const isEmpty = ![...floor.rooms.values()].some((room) => overlap(room, wing));
    const gateWidth = show({ ...wing, width: GATE_WIDTH }).width;
    const width = isEmpty ? seen.width : Math.max(gateWidth, PLATE.leastWidth);
    const height = gateWidth >= PLATE.leastWidth ? PLATE.tallHeight : PLATE.height;
    const plate = [seen.y, seen.y + seen.height - height]
      .map((y) => ({ x: seen.x, y, width: Math.min(width, seen.width), height }))
      .find((place) => !obstacles.some((obstacle) => overlap(obstacle, place)));
    return { ...area, machine: wing.machine, plate };
  });
}

/** Places all that is written over the floor, so that none of it covers someone who asks, or another label. */
export function placeLabels(rooms: readonly Occupied[], fit: Fit, camera: Camera): Labels {
  const stage = stageRect(fit);
  const show = (area: Rect): Rect => onStage(fit, camera, area);
  const zoomButtons = { ...ZOOM_BUTTONS, x: 0, y: stage.height - ZOOM_BUTTONS.height };
  const small = camera.scale < fit.viewport.pixelRatio;
  const bubble = spriteNamed('bubble.ask.0');
  const obstacles: Rect[] = [zoomButtons];
  const beacons: Labels['beacons'] = [];
  const unseen = new Map<TeamView, Point & { agentId: string }>();
  for (const { team, room, sitters } of rooms) {
    for (const sitter of sitters) {
      const area = isAsking(sitter) ? sitterArea(room, sitter) : bubbleArea(room, sitter);
      if (area && sitter.agent.state !== 'quiet') obstacles.push(show(area));
      if (!area || !isAsking(sitter)) continue;
      const { x, y } = show({ ...area, ...bubbleAt(room, sitter.seat) });
      const agentId = sitter.agent.id;
      if (!contains(stage, { x, y })) unseen.set(team, unseen.get(team) ?? { x, y, agentId });
      else if (small || overlap(show(area), zoomButtons)) {
        beacons.push({
          x: x + bubble.x,
          y: Math.max(0, y + bubble.y),
          width: bubble.width,
          height: bubble.height,
          agentId,
        });
      }
    }
  }
  obstacles.push(...beacons);
  const pointers: PointerPlace[] = [];
  for (const [team, asker] of unseen) {
    pointers.push({ ...placePointer(asker, [...obstacles, ...pointers], stage), team, agentId: asker.agentId });
  }
  const wings = placeWings(fit, show, [...obstacles, ...pointers], stage);
  const plates = wings.flatMap((wing) => wing.plate ?? []);
  const signs = placeSigns(rooms, show, [...obstacles, ...pointers, ...plates], stage);
  return { wings, signs, boardSign: placeBoardSign(show(BOARD), show(fit.floor.lobby), stage), beacons, pointers };
}
