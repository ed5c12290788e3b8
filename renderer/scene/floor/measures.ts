// In art pixels.
export const CELL_WIDTH = 46;
export const CELL_HEIGHT = 44;
export const BACK_WALL = 32;
export const SIDE_WALL = 4;
export const LOW_WALL = 10;
export const AISLE = 20;
/** Between the last row of desks and the front wall. */
export const FRONT_LANE = 10;
export const CORRIDOR = 22;
/** Joins the corridors, where there is more than one. */
export const PASSAGE = 24;
export const LOBBY_WIDTH = 144;
/** The machine room that begins each stretch of another machine's wing. */
export const GATE_WIDTH = 68;
export const LOUNGE_WIDTH = 196;
/** What a room gets beside its desks, where the floor has it to give. */
export const ROOM_TO_GROW = 2 * CELL_WIDTH;

/** The board in the lobby. */
export const BOARD = { x: 7, y: 10, width: 70, height: 42 };

export function roomWidth(desks: number, rows: number): number {
  return SIDE_WALL + AISLE + Math.ceil(desks / rows) * CELL_WIDTH + 2;
}
