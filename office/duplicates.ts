import type { OfficeEvent } from './events.ts';
import { type Fact, PackedFacts } from './packed-facts.ts';
import { combineTokens } from './state.ts';
import type { Tokens } from './words.ts';

/** The newest facts stay unpacked, since a reply that is still being written can rise in any of its figures. */
const KEPT_UNPACKED = 2000;
/** Packing takes time in proportion to what it moves, and must hold nothing up. */
const PACKED_AT_ONCE = 1000;

type Spending = Extract<OfficeEvent, { type: 'tokensSpent' }>;

/** Merges the copies that forks, moves and re-reads make, so that the fold meets each fact once. */
export class Duplicates {
  /** Each fact's agent, or for a reply the copy with its largest figures so far. */
  readonly #seen = new Map<string, string | Spending>();
  #packed: PackedFacts | undefined;

  merge(events: readonly OfficeEvent[]): OfficeEvent[] {
    const fresh: OfficeEvent[] = [];
    const forgotten: string[] = [];
    for (const event of events) {
      if (event.type === 'forgotten') forgotten.push(event.agent);
      if (event.type === 'rewound') this.takeOut([[event.agent]]);
      const news = event.id === undefined ? event : this.#news(event, event.id);
      if (news) fresh.push(news);
    }
    if (forgotten.length > 0) this.takeOut([forgotten]);
    return fresh;
  }

  /** For an office that stays open: older facts are kept in a tenth of the memory. */
  pack(): void {
    if (this.#seen.size < KEPT_UNPACKED + PACKED_AT_ONCE) return;
    this.#packWhere(() => this.#seen.size > KEPT_UNPACKED);
  }

  /** Forgets the facts of each group of agents, and returns them for `putIn`. */
  takeOut(groups: readonly (readonly string[])[]): Uint32Array[] {
    const agents = new Set(groups.flat());
    return this.#packWhere((agent) => agents.has(agent)).takeOut(groups);
  }

  putIn(facts: Uint32Array): void {
    this.#packed?.putIn(facts);
  }

  #packWhere(isPacked: (agent: string) => boolean): PackedFacts {
    const facts: Fact[] = [];
    for (const [id, seen] of this.#seen) {
      if (!isPacked(agentOf(seen))) continue;
      facts.push({ id, agent: agentOf(seen), output: typeof seen === 'string' ? 0 : seen.tokens.output });
      this.#seen.delete(id);
    }
    this.#packed ??= new PackedFacts();
    this.#packed.add(facts);
    return this.#packed;
  }

  #news(event: OfficeEvent, id: string): OfficeEvent | undefined {
    const seen = this.#seen.get(id);
    const packedOutput = seen === undefined ? this.#packed?.outputOf(id) : undefined;
    if (event.type !== 'tokensSpent') {
      if (seen !== undefined || packedOutput !== undefined) return undefined;
      this.#seen.set(id, event.agent);
      return event;
    }
    if (typeof seen === 'object') return this.#rise(event, id, seen);
    if (packedOutput !== undefined)
      return this.#rise(event, id, { ...event, tokens: { ...event.tokens, output: packedOutput } });
    this.#seen.set(id, event);
    return isNothing(event.tokens) ? undefined : event;
  }

  /** Some copies of a reply hold an early figure, so only the rise over the largest so far is new. */
  #rise(event: Spending, id: string, earlier: Spending): Spending | undefined {
    const [now, counted] = [event.tokens, earlier.tokens];
    const rise = {
      input: Math.max(0, now.input - counted.input),
      output: Math.max(0, now.output - counted.output),
      cacheRead: Math.max(0, now.cacheRead - counted.cacheRead),
      cacheWrite: Math.max(0, now.cacheWrite - counted.cacheWrite),
    };
    if (isNothing(rise)) return undefined;
    this.#seen.set(id, { ...earlier, tokens: combineTokens(now, counted, Math.max) });
    return { ...event, tokens: rise };
  }
}

function agentOf(seen: string | Spending): string {
  return typeof seen === 'string' ? seen : seen.agent;
}

function isNothing({ input, output, cacheRead, cacheWrite }: Tokens): boolean {
  return input + output + cacheRead + cacheWrite === 0;
}
