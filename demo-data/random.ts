import { createHash } from 'node:crypto';

/** An inclusive range of whole numbers. */
export type Range = readonly [least: number, most: number];

/** Repeatable randomness (Marsaglia's xorshift128), since `Math.random` takes no seed. */
export class Random {
  private readonly state: [number, number, number, number];

  constructor(seed: string) {
    const digest = createHash('sha256').update(seed).digest();
    this.state = [digest.readInt32LE(0), digest.readInt32LE(4), digest.readInt32LE(8), digest.readInt32LE(12)];
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    const { state } = this;
    const mixed = state[0] ^ (state[0] << 11);
    state[0] = state[1];
    state[1] = state[2];
    state[2] = state[3];
    state[3] ^= (state[3] >>> 19) ^ mixed ^ (mixed >>> 8);
    return (state[3] >>> 0) / 2 ** 32;
  }

  within([least, most]: Range): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  /** Averages 1: mostly small and now and then up to 5, like the sizes of real logs. */
  skewed(): number {
    return 5 * this.fraction() ** 4;
  }

  pick<Item>(items: readonly Item[]): Item {
    return nth(items, this.within([0, items.length - 1]));
  }

  hex(digits: number): string {
    return Array.from({ length: digits }, () => this.within([0, 15]).toString(16)).join('');
  }

  uuid(): string {
    return `${this.hex(8)}-${this.hex(4)}-4${this.hex(3)}-a${this.hex(3)}-${this.hex(12)}`;
  }
}

/** Wraps round at the end of the list. */
export function nth<Item>(items: readonly Item[], index: number): Item {
  return items[index % items.length] as Item;
}
