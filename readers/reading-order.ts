import type { IndexedFile } from './file-index.ts';

function byAge({ known: a, bornAtMs: aBornAtMs }: IndexedFile, { known: b, bornAtMs: bBornAtMs }: IndexedFile): number {
  if (a.kind !== 'log' || b.kind !== 'log' || !a.order || !b.order) return aBornAtMs - bBornAtMs;
  return a.order < b.order ? -1 : 1;
}

/** Oldest first, so that a fact belongs to the log it was made in and not to a fork's copy. */
export function inReadingOrder(files: IndexedFile[]): IndexedFile[] {
  return files.sort((a, b) => +b.removed - +a.removed || byAge(a, b));
}
