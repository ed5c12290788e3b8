import type { Presence, Status } from '../../office/events.ts';
import type { System } from '../liveness/system.ts';
import type { Entry } from './records.ts';

export interface Registration {
  /** The entry's file name, which stays when its process moves on to another session. */
  name: string;
  entry: Entry;
  writtenAtMs: number;
  liveness?: Presence['liveness'];
}

const STATUS_URGENCY = ['waiting', 'busy'];

export function statusOf({ entry, writtenAtMs }: Registration): Status | undefined {
  const sinceMs = entry.statusUpdatedAt ?? writtenAtMs;
  if (entry.status === 'busy') return { is: 'busy', sinceMs };
  // A settings panel or a start-up notice is open. Nobody asked.
  if (entry.status === 'idle' || entry.status === 'shell' || entry.waitingFor === 'dialog open') {
    return { is: 'idle', sinceMs };
  }
  if (entry.status !== 'waiting' && !entry.waitingFor) return undefined;
  return { is: 'waiting', sinceMs, asks: entry.waitingFor === 'input needed' ? 'question' : 'permission' };
}

/** The entries of running sessions, and whether their processes are alive. */
export class Registry {
  readonly #system: System;
  readonly #registrations = new Map<string, Registration>();

  constructor(system: System) {
    this.#system = system;
  }

  set(name: string, entry: Entry, writtenAtMs: number): void {
    const earlier = this.#registrations.get(name);
    const isSameProcess = earlier?.entry.pid === entry.pid && earlier.entry.startedAt === entry.startedAt;
    const liveness = isSameProcess && earlier.liveness !== 'gone' ? earlier.liveness : undefined;
    this.#registrations.set(name, { name, entry, writtenAtMs, liveness });
  }

  remove(name: string): void {
    this.#registrations.delete(name);
  }

  /** Checks new entries, and on a poll all of them. A dead process stays dead, so a reused pid revives nobody. */
  async check(poll: boolean): Promise<void> {
    const checks = [...this.#registrations.values()].map(async (registration) => {
      if (!registration.liveness) registration.liveness = await this.#firstCheck(registration.entry);
      else if (poll && registration.liveness === 'alive' && !this.#system.isRunning(registration.entry.pid)) {
        registration.liveness = 'gone';
      }
    });
    await Promise.all(checks);
  }

  async #firstCheck({ pid, pidDomain, procStart, procStartFt }: Entry): Promise<Presence['liveness']> {
    if (pidDomain !== undefined && !this.#system.sharesPids(pidDomain)) return 'unknown';
    const start = procStartFt ?? procStart;
    const isAlive = this.#system.isRunning(pid) && (start === undefined || (await this.#system.startedAt(pid, start)));
    return isAlive ? 'alive' : 'gone';
  }

  /** One entry a session. Where it is open twice, the live and most urgent one. */
  bySession(): Map<string, Registration> {
    const rank = (registration: Registration): number => {
      const urgency = STATUS_URGENCY.indexOf(statusOf(registration)?.is ?? '');
      return ['alive', 'unknown', 'gone'].indexOf(registration.liveness ?? 'gone') * 3 + (urgency < 0 ? 2 : urgency);
    };
    const bestLast = [...this.#registrations.values()].sort((a, b) => rank(b) - rank(a));
    return new Map(bestLast.map((registration) => [registration.entry.sessionId, registration]));
  }
}
