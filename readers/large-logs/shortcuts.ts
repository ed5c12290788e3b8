import type { OfficeEvent } from '../../office/events.ts';
import { attempt } from '../attempt.ts';
import type { IndexedFile } from '../file-index.ts';
import type { FileReader } from '../file-reader.ts';
import type { Problems } from '../problems.ts';
import { type Digest, parseDigest } from './digest.ts';
import { glanceAt } from './glance.ts';

/** Less than this is read in a fifth of a second. */
const LARGE_BYTES = 16 * 1024 * 1024;

const NO_DIGEST: Digest = { events: [], problems: [], skipped: { records: 0, fields: 0 } };

/** Where the digests of one folder's logs are kept, and who makes them. */
export interface Digests {
  saved(path: string): string | undefined;
  make(path: string): Promise<string>;
}

type Reading = ReturnType<FileReader['read']>;

/** Reads like a `FileReader`, but begins a large log from its digest, or from a glance until there is one. */
export class Shortcuts {
  /** The digests being made. Until they are done, totals are too low. */
  readonly pending = new Set<Promise<void>>();
  readonly #files: FileReader;
  readonly #problems: Problems;
  readonly #digests: Digests | undefined;
  readonly #onDigest: (file: IndexedFile) => Promise<void>;
  readonly #begun = new WeakMap<IndexedFile, { glance?: Digest; next?: Digest }>();

  /** `onDigest` must have the file read again. */
  constructor(
    files: FileReader,
    problems: Problems,
    digests: Digests | undefined,
    onDigest: (file: IndexedFile) => Promise<void>,
  ) {
    this.#files = files;
    this.#problems = problems;
    this.#digests = digests;
    this.#onDigest = onDigest;
  }

  read(file: IndexedFile): Reading {
    if (!this.#begun.has(file)) this.#begin(file);
    const state = this.#begun.get(file) ?? {};
    const { glance, next } = state;
    if (!next) return this.#files.read(file);
    state.next = undefined;

    this.#files.forget(file);
    if (next.bookmark) this.#files.resume(file, next.bookmark);
    const reading = this.#files.read(file);
    // An office that shows this log already must not be seen to go back in time.
    while (glance && glance !== next && next.bookmark && reading.more) {
      const { events, more } = this.#files.read(file);
      Object.assign(reading, { events: reading.events.concat(events), more });
    }
    for (const { cause, code, line, count } of next.problems) {
      for (let told = 0; told < count; told++) this.#problems.add(file.path, cause, { code, line });
    }
    this.#files.skipped.records += next.skipped.records;
    this.#files.skipped.fields += next.skipped.fields;
    return {
      ...reading,
      events: [...rewinding([...(glance?.events ?? []), ...next.events]), ...next.events, ...reading.events],
    };
  }

  forget(file: IndexedFile): void {
    this.#begun.delete(file);
    this.#files.forget(file);
  }

  #begin(file: IndexedFile): void {
    const state: { glance?: Digest; next?: Digest } = {};
    this.#begun.set(file, state);
    const { known, path, size } = file;
    if (!this.#digests || known.kind !== 'log' || known.compressed || !known.session || size < LARGE_BYTES) return;
    const saved = parseDigest(this.#digests.saved(path), path);
    const isRecent = size - (saved?.bookmark?.offset ?? 0) < LARGE_BYTES;
    if (!isRecent) state.glance = attempt(() => glanceAt(file, known));
    state.next = isRecent ? saved : state.glance;
    if (!state.glance) return;

    const making: Promise<void> = this.#digests
      .make(path)
      .catch(() => undefined)
      .then((text) => {
        // With no digest, the log is read from its start after all.
        state.next = parseDigest(text, path) ?? NO_DIGEST;
        this.pending.delete(making);
        return this.#begun.get(file) === state ? this.#onDigest(file) : undefined;
      });
    this.pending.add(making);
  }
}

function rewinding(events: readonly OfficeEvent[]): OfficeEvent[] {
  const speakers = new Set(events.flatMap(({ type, agent }) => (type === 'turnStarted' ? [agent] : [])));
  return [...speakers].map((agent) => ({ type: 'rewound', agent, atMs: Date.now() }));
}
