import type { OfficeEvent } from './events.ts';
import { combineTokens, NO_TOKENS } from './state.ts';
import type { Tokens } from './words.ts';

/** Merges the copies that forks, moves and re-reads make, so that the fold meets each fact once. */
export class Duplicates {
  readonly #owners = new Map<string, string>();
  readonly #tokens = new Map<string, Tokens>();

  merge(events: readonly OfficeEvent[]): OfficeEvent[] {
    const fresh: OfficeEvent[] = [];
    const forgotten = new Set<string>();
    for (const event of events) {
      if (event.type === 'forgotten') forgotten.add(event.agent);
      const news = this.#news(event);
      if (news) fresh.push(news);
    }
    if (forgotten.size > 0) this.#forget(forgotten);
    return fresh;
  }

  #news(event: OfficeEvent): OfficeEvent | undefined {
    if (event.id === undefined) return event;
    const seen = this.#owners.has(event.id);
    if (!seen) this.#owners.set(event.id, event.agent);
    if (event.type !== 'tokensSpent') return seen ? undefined : event;

    // Some copies of a reply hold an early figure, so only the rise over the largest so far is new.
    const counted = this.#tokens.get(event.id) ?? NO_TOKENS;
    const rise = combineTokens(event.tokens, counted, (now, before) => Math.max(0, now - before));
    if (Object.values(rise).every((count) => count === 0)) return undefined;
    this.#tokens.set(event.id, combineTokens(event.tokens, counted, Math.max));
    return { ...event, tokens: rise };
  }

  #forget(agents: ReadonlySet<string>): void {
    for (const [id, agent] of this.#owners) {
      if (!agents.has(agent)) continue;
      this.#owners.delete(id);
      this.#tokens.delete(id);
    }
  }
}
