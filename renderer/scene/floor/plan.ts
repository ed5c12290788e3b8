import { type Point, type Rect, type Size, sum } from '../geometry.ts';
import { type Band, house, type Tenant } from './bands.ts';
import {
  AISLE,
  BACK_WALL,
  CELL_HEIGHT,
  CELL_WIDTH,
  CORRIDOR,
  FRONT_LANE,
  GATE_WIDTH,
  LOBBY_WIDTH,
  LOUNGE_WIDTH,
  LOW_WALL,
  PASSAGE,
  ROOM_TO_GROW,
  SIDE_WALL,
} from './measures.ts';
import { houseInWings } from './wings.ts';

/** Anything with walls: a team's room, a lounge or the lobby. */
export interface Space extends Rect {
  door: 'north' | 'south';
  /** The line that people follow along its corridor. */
  corridorY: number;
}

export interface Room extends Space {
  desks: number;
  rows: number;
  rowPitch: number;
}

/** A stretch of another machine's wing, with the machine room at its head. */
export interface Wing extends Space {
  machine: string;
  gate: Space;
}

export interface Floor extends Size {
  wings: readonly Wing[];
  bands: readonly Band[];
  rooms: ReadonlyMap<string, Room>;
  lobby: Space;
  lounges: readonly Space[];
  corridorYs: readonly number[];
}

const LEAST_ROWS = 2;
const NARROWEST_LOUNGE = 76;
const MOST_ROW_SPACING = 8;

/** Each pair of bands shares a corridor. */
function heightOfWalls(bands: number): number {
  return bands * (BACK_WALL + FRONT_LANE) + Math.ceil(bands / 2) * (LOW_WALL + CORRIDOR) + SIDE_WALL;
}

/** The ways to share a height out among bands, as the rows of each. The shallowest come first. */
function depthsFor(height: number, leastBands: number): number[][] {
  const even: number[][] = [];
  const lopsided: number[][] = [];
  for (let count = leastBands; ; count++) {
    const spare = Math.floor((height - heightOfWalls(count)) / CELL_HEIGHT) - count * LEAST_ROWS;
    if (spare < 0) return [...even, ...lopsided];
    even.unshift(Array.from({ length: count }, (_, at) => LEAST_ROWS + Math.floor((spare + at) / count)));
    lopsided.unshift(Array.from({ length: count }, (_, at) => LEAST_ROWS + (at === 1 ? spare : 0)));
  }
}

/** Bands that fill `size` and house everyone, if there are any. */
export function freshBands(
  tenants: readonly Tenant[],
  wings: readonly string[],
  { width, height }: Size,
  leastBands: number,
): Band[] | undefined {
  if (width < 2 * LOBBY_WIDTH) return undefined;
  for (const depths of depthsFor(height, leastBands)) {
    const passage = depths.length > 2 ? PASSAGE : 0;
    const empty = depths.map((rows, at) => ({
      level: at,
      rows,
      left: at ? passage : LOBBY_WIDTH,
      right: width - SIDE_WALL,
      lots: [],
    }));
    const bands =
      wings.length > 0
        ? houseInWings(empty, tenants, wings)
        : (house(empty, tenants, 'even') ?? house(empty, tenants, 'tight'));
    if (bands) return bands;
  }
  return undefined;
}

/** Spare height spaces the rows out first, and widens the corridors second. Each band is given as one wide room. */
function stack(bands: readonly Band[], height: number): { band: Band; strip: Omit<Room, 'desks'> }[] {
  const depths = [...new Map(bands.map((band) => [band.level, band.rows])).values()];
  const rows = sum(depths);
  const spare = height - heightOfWalls(depths.length) - rows * CELL_HEIGHT;
  const spacing = Math.min(MOST_ROW_SPACING, Math.floor(spare / rows));
  const corridors = Math.ceil(depths.length / 2);
  const rowPitch = CELL_HEIGHT + spacing;
  let bottom = 0;
  let corridorY = 0;
  return depths.flatMap((depth, at) => {
    const box = { y: bottom, height: BACK_WALL + depth * rowPitch + FRONT_LANE };
    const door = at % 2 ? 'north' : 'south';
    bottom += box.height;
    if (door === 'south') {
      const corridor = CORRIDOR + Math.floor((spare - spacing * rows + at / 2) / corridors);
      corridorY = bottom + LOW_WALL + (corridor >> 1);
      bottom += LOW_WALL + corridor;
    }
    const level = { ...box, door, corridorY, rows: depth, rowPitch } as const;
    return bands
      .filter((band) => band.level === at)
      .map((band) => ({ band, strip: { ...level, x: band.left, width: band.right - band.left } }));
  });
}

/** Counted from the right, so that a room growing on the left changes only the nearest lounge. */
function loungesIn(gap: Space): Space[] {
  const width = gap.width - LOUNGE_WIDTH;
  if (width < LOUNGE_WIDTH / 2) return [gap];
  return [...loungesIn({ ...gap, width }), { ...gap, x: gap.x + width, width: LOUNGE_WIDTH }];
}

/** Turns bands into rectangles. A room takes in the gap on its right, but for what is wide enough to be a lounge. */
export function planFloor(bands: readonly Band[], size: Size): Floor {
  const rooms = new Map<string, Room>();
  const lounges: Space[] = [];
  const wings: Wing[] = [];
  const stacked = stack(bands, size.height);
  const top = stacked[0]?.strip;
  if (!top) throw new Error('A floor needs at least one band');
  const lobby = { ...top, x: 0, width: LOBBY_WIDTH };
  for (const { band, strip } of stacked) {
    const leading = (band.lots[0]?.x ?? band.right) - band.left;
    if (leading >= NARROWEST_LOUNGE) lounges.push(...loungesIn({ ...strip, width: leading }));
    const leftOver = leading >= NARROWEST_LOUNGE ? 0 : leading;
    if (strip === top) lobby.width += leftOver;
    if (band.wing !== undefined) {
      const gate = { ...strip, x: band.left - GATE_WIDTH, width: GATE_WIDTH + leftOver };
      wings.push({ ...gate, width: band.right - gate.x, machine: band.wing, gate });
    }
    band.lots.forEach(({ id, desks, x, width: needed }, at) => {
      const available = (band.lots[at + 1]?.x ?? band.right) - x;
      const lounge = available - needed - ROOM_TO_GROW;
      const width = lounge >= NARROWEST_LOUNGE ? available - lounge : available;
      rooms.set(id, { ...strip, desks, x, width });
      if (width < available) lounges.push(...loungesIn({ ...strip, x: x + width, width: lounge }));
    });
  }
  const corridorYs = [...new Set(stacked.map(({ strip }) => strip.corridorY))];
  return { ...size, bands, wings, rooms, lobby, lounges, corridorYs };
}

/** The top left of a desk's cell. Seats fill column by column from the door, so a new member moves nobody. */
export function seatAt(room: Room, seat: number): Point {
  return {
    x: room.x + SIDE_WALL + AISLE + Math.floor(seat / room.rows) * CELL_WIDTH,
    y: room.y + BACK_WALL + 4 + (seat % room.rows) * room.rowPitch,
  };
}

export function cellOf(room: Room, seat: number): Rect {
  return { ...seatAt(room, seat), width: CELL_WIDTH, height: CELL_HEIGHT };
}

/** A space with all four of its walls. */
export function outlineOf({ x, y, width, height, door }: Space): Rect {
  return { x, y, width: width + SIDE_WALL, height: height + (door === 'south' ? LOW_WALL : SIDE_WALL) };
}

/** How many desks the room has space for. */
export function seatsIn(room: Room): number {
  return Math.floor((room.width - SIDE_WALL - AISLE) / CELL_WIDTH) * room.rows;
}

/** The top of the sitter's head, where a bubble points. */
export function bubbleAt(room: Room, seat: number): Point {
  const { x, y } = seatAt(room, seat);
  return { x: x + 11, y };
}
