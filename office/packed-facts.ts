import { hash } from './hash.ts';

/** A row is two hashes of the fact's id, the hash of its agent, and a reply's output tokens. */
const ROW = 4;
const [SECOND_HASH, AGENT, OUTPUT] = [1, 2, 3];
/** Each shelf is a sorted array of its own, so that adding never copies more than a small part of the whole. */
const SHELVES = 256;
const MAX_OUTPUT = 0xffffffff;
const EMPTY: Uint32Array = new Uint32Array();

export interface Fact {
  id: string;
  agent: string;
  output: number;
}

/** Reads from the other end, with another multiplier, so that it does not collide where `hash` does. */
function secondHash(text: string): number {
  let value = 0;
  for (let at = text.length - 1; at >= 0; at--) {
    value = Math.imul(value ^ text.charCodeAt(at), 0x5bd1e995);
    value ^= value >>> 15;
  }
  return value >>> 0;
}

/** The start of the first row whose hash is not below this one. */
function placeIn(shelf: Uint32Array, first: number): number {
  let [low, high] = [0, shelf.length / ROW];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((shelf[middle * ROW] as number) < first) low = middle + 1;
    else high = middle;
  }
  return low * ROW;
}

/** Facts that were seen, at 16 bytes each. Two ids are taken for one with a chance of 1 in 2^64. */
export class PackedFacts {
  readonly #shelves = Array.from({ length: SHELVES }, () => EMPTY);

  /** Undefined for a fact that is not here. */
  outputOf(id: string): number | undefined {
    const first = hash(id);
    const shelf = this.#shelves[first % SHELVES] ?? EMPTY;
    for (let at = placeIn(shelf, first); shelf[at] === first; at += ROW) {
      if (shelf[at + SECOND_HASH] === secondHash(id)) return shelf[at + OUTPUT];
    }
    return undefined;
  }

  /** A fact that is added again comes before its earlier row, and so replaces it. */
  add(facts: readonly Fact[]): void {
    const arrivals = this.#shelves.map((): [number, ...number[]][] => []);
    for (const { id, agent, output } of facts) {
      const first = hash(id);
      arrivals[first % SHELVES]?.push([first, secondHash(id), hash(agent), Math.min(output, MAX_OUTPUT)]);
    }
    arrivals.forEach((rows, index) => {
      const old = this.#shelves[index] ?? EMPTY;
      const shelf = new Uint32Array(old.length + rows.length * ROW);
      let copied = 0;
      for (const [added, row] of rows.sort((a, b) => a[0] - b[0]).entries()) {
        const place = placeIn(old, row[0]);
        shelf.set(old.subarray(copied, place), copied + added * ROW);
        shelf.set(row, place + added * ROW);
        copied = place;
      }
      shelf.set(old.subarray(copied), copied + rows.length * ROW);
      this.#shelves[index] = shelf;
    });
  }

  forget(agents: ReadonlySet<string>): void {
    const hashes = new Set([...agents].map(hash));
    this.#shelves.forEach((shelf, index) => {
      let kept = 0;
      for (let at = 0; at < shelf.length; at += ROW) {
        if (hashes.has(shelf[at + AGENT] as number)) continue;
        shelf.copyWithin(kept, at, at + ROW);
        kept += ROW;
      }
      this.#shelves[index] = shelf.slice(0, kept);
    });
  }
}
