import type { Draw } from '../art/paint.ts';
import type { Point } from '../geometry.ts';

/** One picture on the floor. */
export interface Piece extends Point {
  /** Equal for equal pictures, so that each is painted once. */
  key: string;
  draws(): Draw[];
  /** Higher is nearer. Within the room it is the line that the thing stands on. */
  depth: number;
}

export const DEPTHS = { building: -3, room: -2, onTheFloor: -1, shade: 1e6, tape: 2e6, bubble: 3e6, alarm: 4e6 };

export function spritePiece(sprite: string, { x, y }: Point, depth: number): Piece {
  return { key: sprite, draws: () => [{ sprite, x: 0, y: 0 }], x, y, depth };
}
