import type { Settings } from '../api/calls.ts';
import type { Snapshot } from '../api/snapshot.ts';
import { MINUTE_MS } from '../office/clock.ts';
import type { AttentionItem } from '../office/view-types.ts';

const LONG_REQUEST_MS = 2 * MINUTE_MS;
const REMINDS_AFTER_MS = 10 * MINUTE_MS;
/** Anything first seen at this age happened while the machine slept, and is no news. */
const STALE_MS = 60 * MINUTE_MS;
/** An item can drop out for a moment while a file is rewritten. It is still the same item when it returns. */
const REMEMBERED_FOR_MS = MINUTE_MS;

export interface Alert {
  reason: 'wait' | 'reminder' | 'finished';
  item: AttentionItem;
}

/** Decides which items are worth an interruption, each once. */
export class Alerts {
  readonly #known = new Map<string, { leftAtMs?: number; remindAtMs: number }>();
  #isStartingUp = true;

  get nextReminderAtMs(): number {
    return Math.min(...[...this.#known.values()].map(({ leftAtMs, remindAtMs }) => (leftAtMs ? Infinity : remindAtMs)));
  }

  due({ attention, snoozed, loading }: Pick<Snapshot, 'attention' | 'snoozed' | 'loading'>, nowMs: number): Alert[] {
    const isStartingUp = this.#isStartingUp || loading;
    this.#isStartingUp = loading;
    const items = [...attention, ...snoozed];
    const present = new Set(items.map((item) => item.id));
    for (const [id, known] of this.#known) {
      if (nowMs - (known.leftAtMs ?? nowMs) > REMEMBERED_FOR_MS) this.#known.delete(id);
      known.leftAtMs = present.has(id) ? undefined : (known.leftAtMs ?? nowMs);
    }
    return items.flatMap((item) => {
      const reason = this.#reasonFor(item, isStartingUp || nowMs - item.sinceMs > STALE_MS, nowMs);
      return reason ? [{ reason, item }] : [];
    });
  }

  #reasonFor(item: AttentionItem, isOld: boolean, nowMs: number): Alert['reason'] | undefined {
    const isAsking = item.kind === 'asking' || item.kind === 'yourMove';
    const known = this.#known.get(item.id);
    if (!known) {
      this.#known.set(item.id, { remindAtMs: isAsking && !isOld ? nowMs + REMINDS_AFTER_MS : Infinity });
      if (isOld || item.snoozedUntilMs) return undefined;
      return isAsking ? 'wait' : (item.tookMs ?? 0) > LONG_REQUEST_MS ? 'finished' : undefined;
    }
    // The end of a snooze is the reminder that the user asked for.
    if (isAsking && item.snoozedUntilMs) known.remindAtMs = item.snoozedUntilMs;
    if (nowMs < known.remindAtMs) return undefined;
    known.remindAtMs = Infinity;
    return 'reminder';
  }
}

export function isWanted({ reason }: Alert, settings: Settings): boolean {
  return { wait: settings.notifyWaits, reminder: settings.remind, finished: settings.notifyFinished }[reason];
}
