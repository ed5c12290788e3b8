import type { OfficeEvent } from '../../office/events.ts';

/** A log's last records can be dated, and its folder listed, well before the far end has read them. */
const OVERLAP_MS = 60 * 60_000;
const MOST_UNSAVED = 30_000;
const MOST_FACTS_OF_A_LINK = 20_000_000;

/** Facts on their way to the store. With `wholeToMs`, the machine has told of all that happened before then. */
export interface Delivery {
  machine: string;
  agents: [id: string, facts: { bornAtMs: number; events: OfficeEvent[] }][];
  wholeToMs?: number;
}

export interface History {
  /** Resolves to the time up to which the store has all of the machine's facts. */
  save(delivery: Delivery): Promise<number>;
}

const OBSERVATIONS: readonly OfficeEvent['type'][] = ['observed', 'promptsSeen', 'forgotten'];

/** One link's facts, until they are in the store. Whatever does not get there is asked for again by the next link. */
export class Backlog {
  readonly #machine: string;
  readonly #history: History;
  #agents = new Map<string, Delivery['agents'][number][1]>();
  #unsaved = 0;
  #total = 0;
  #saving: Promise<unknown> = Promise.resolve();
  /** Some facts were not stored, so this link can no longer vouch for any time. */
  hasGap = false;
  /** Moved on by the link, once it has told of the past too. */
  wholeToMs: number | undefined;

  constructor(machine: string, history: History) {
    this.#machine = machine;
    this.#history = history;
  }

  /** False if the machine has sent too much. `bornAtMs` settles whose a copied fact is. */
  add(event: OfficeEvent, bornAtMs: number): boolean {
    if (OBSERVATIONS.includes(event.type) || this.hasGap) return true;
    const facts = this.#agents.get(event.agent) ?? { bornAtMs, events: [] };
    this.#agents.set(event.agent, facts);
    facts.events.push(event);
    this.#unsaved++;
    return ++this.#total <= MOST_FACTS_OF_A_LINK;
  }

  get isEmpty(): boolean {
    return this.#unsaved === 0;
  }

  /** It must be saved before more is added. */
  get isFull(): boolean {
    return this.#unsaved >= MOST_UNSAVED;
  }

  /** Whether facts were lost to a fault of the store that has passed since. */
  async canMendGap(): Promise<boolean> {
    const probe = this.hasGap && this.#history.save({ machine: this.#machine, agents: [] }).catch(() => undefined);
    return typeof (await probe) === 'number';
  }

  /** Resolves to the time from which history is still to be asked for, or to nothing if the store failed. */
  save(): Promise<number | undefined> {
    const [agents, wholeToMs] = [[...this.#agents], this.wholeToMs];
    this.#agents = new Map();
    const saved = this.#saving.then(async () => {
      try {
        if (this.hasGap) return undefined;
        return Math.max(0, (await this.#history.save({ machine: this.#machine, agents, wholeToMs })) - OVERLAP_MS);
      } catch {
        this.hasGap = true;
        return undefined;
      } finally {
        this.#unsaved -= agents.reduce((sum, [, { events }]) => sum + events.length, 0);
      }
    });
    this.#saving = saved;
    return saved;
  }
}
