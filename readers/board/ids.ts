import { createHash } from 'node:crypto';

/** For ids that a masked view keeps, so they must hold no name. */
export function opaqueId(...parts: (string | number)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
}

export function boardIdOf(folder: string): string {
  return `board-${opaqueId(folder)}`;
}

/** It starts with the board's id, by which a page finds the board of an item. */
export function itemIdOf(folder: string, ...parts: (string | number)[]): string {
  return `${boardIdOf(folder)}:${opaqueId(...parts)}`;
}
