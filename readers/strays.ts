import { isNewer } from './census.ts';
import { versionNumber } from './fields.ts';

/** Longer than a new entry or lock can go unseen where no change events arrive. */
const STRAYS_AFTER_MS = 10_000;

export interface Sighting {
  /** As its log gives it. */
  version: unknown;
  /** The time of its log's last record. */
  lastAtMs: number;
  /** It has the registry entry or the lock that it should have. */
  isListed: boolean;
}

/** Notices a new version that has moved its registry or locks: its logs keep growing, and no process owns up to them. */
export class Strays {
  readonly #newestKnown: string;
  readonly #watchingSinceMs = Date.now();
  readonly #sessions = new Map<string, { version: string; fromMs: number; toMs: number }>();
  /** The versions that have been seen to list a session where it is looked for. */
  readonly #proven = new Set<string>();

  constructor(newestKnown: string) {
    this.#newestKnown = newestKnown;
  }

  get versions(): string[] {
    return [...this.#sessions].flatMap(([session, { version }]) => (this.has(session) ? [version] : []));
  }

  has(session: string): boolean {
    const seen = this.#sessions.get(session);
    return seen !== undefined && seen.toMs - seen.fromMs >= STRAYS_AFTER_MS && !this.#proven.has(seen.version);
  }

  note(session: string, { version: written, lastAtMs, isListed }: Sighting): void {
    if (typeof written !== 'string' || this.#proven.has(written)) return;
    const version = versionNumber(written);
    if (!version) return;
    if (isListed || !isNewer(version, this.#newestKnown)) this.#proven.add(version);
    else if (lastAtMs > this.#watchingSinceMs)
      this.#sessions.set(session, { version, fromMs: this.#sessions.get(session)?.fromMs ?? lastAtMs, toMs: lastAtMs });
  }

  forget(session: string): void {
    this.#sessions.delete(session);
  }
}
