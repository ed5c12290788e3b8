import type { Marks, OfficeEvent } from '../../office/events.ts';
import type { Adapter, KnownFile } from '../adapter.ts';
import { MARKS_FILE, marksFileSchema } from './marks.ts';

/** Bullpen's own data folder. Reading it like any other source keeps every window and command in step. */
export class OwnDataAdapter implements Adapter {
  #marks: Record<string, Marks> = {};
  #told = new Map<string, string>();

  folderAt(parts: readonly string[]): { session?: string } | undefined {
    return parts.length === 0 ? {} : undefined;
  }

  fileAt(parts: readonly string[]): KnownFile | undefined {
    if (parts.join('/') !== MARKS_FILE) return undefined;
    const read = (value: unknown): OfficeEvent[] => {
      this.#marks = marksFileSchema.parse(value);
      return [];
    };
    return { kind: 'document', read, removed: () => read({}) };
  }

  agentOf(session: string): string {
    return session;
  }

  async openSessions(): Promise<string[]> {
    return [];
  }

  async observe(): Promise<OfficeEvent[]> {
    const earlier = this.#told;
    this.#told = new Map(Object.entries(this.#marks).map(([team, marks]) => [team, JSON.stringify(marks)]));
    return [...new Set([...earlier.keys(), ...this.#told.keys()])]
      .filter((team) => earlier.get(team) !== this.#told.get(team))
      .map((agent) => ({ type: 'marked', agent, atMs: Date.now(), marks: this.#marks[agent] ?? {} }));
  }

  forget(): void {}

  contentIn(): undefined {}
}
