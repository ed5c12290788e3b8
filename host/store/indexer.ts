import { hash } from '../../office/hash.ts';
import type { Problem } from '../../office/problem.ts';
import { Archive, type Cursors } from '../../readers/archive/archive.ts';
import { type ListedFile, listSessions, signatureOf } from '../../readers/archive/list.ts';
import { thisSystem } from '../../readers/liveness/index.ts';
import { Problems } from '../../readers/problems.ts';
import { adapterFor, type Root } from '../../readers/roots.ts';
import { derive } from './derive.ts';
import { addChunk, type Chunk, chunkOf, newsFilter, sessionId } from './facts.ts';
import { readValue } from './faults.ts';
import { firstOf, inTransaction, rowsOf, run, type Store } from './sql.ts';

/** Each batch is one transaction: large enough to make that cheap, and small enough to share out and to lose. */
const BATCH_BYTES = 24e6;
const BATCH_SESSIONS = 200;

interface Unread {
  session: string;
  files: ListedFile[];
}

/** Sessions of one folder that have changed since they were stored. */
export interface Batch {
  root: Root;
  shared: ListedFile[];
  sessions: Unread[];
  bytes: number;
  changedAtMs: number;
}

function keyOf({ cli, folder }: Root, session: string): string {
  return `${cli}/${session}/${hash(folder).toString(36)}`;
}

function sum(files: readonly ListedFile[], figureOf: (file: ListedFile) => number): number {
  return files.reduce((total, file) => (total + figureOf(file)) % 2 ** 52, 0);
}

function lastChange({ files }: Unread): number {
  return files.reduce((latest, file) => Math.max(latest, file.changedAtMs), 0);
}

/** What there is to read, newest first. Sessions that were last changed before `sinceMs` are left. */
export function findUnread(
  store: Store,
  roots: readonly Root[],
  sinceMs: number,
): { batches: Batch[]; problems: Problem[] } {
  const stored = new Map(rowsOf<[string, number]>(store, 'key, signature', 'sessions'));
  const problems = new Problems(() => {});
  const batches: Batch[] = [];
  for (const root of roots) {
    const listed = listSessions(root.folder, adapterFor(root, thisSystem()), problems);
    const unread: Unread[] = [];
    for (const [session, files] of listed) {
      if (session !== undefined && stored.get(keyOf(root, session)) !== sum(files, signatureOf))
        unread.push({ session, files });
    }
    let batch: Batch | undefined;
    for (const each of unread
      .filter((each) => lastChange(each) >= sinceMs)
      .sort((a, b) => lastChange(b) - lastChange(a))) {
      if (!batch || batch.bytes >= BATCH_BYTES || batch.sessions.length >= BATCH_SESSIONS) {
        batch = { root, shared: listed.get(undefined) ?? [], sessions: [], bytes: 0, changedAtMs: lastChange(each) };
        batches.push(batch);
      }
      batch.sessions.push(each);
      batch.bytes += sum(each.files, ({ size }) => size);
    }
  }
  return { batches: batches.sort((a, b) => b.changedAtMs - a.changedAtMs), problems: problems.list() };
}

interface Write {
  key: string;
  bornAtMs: number;
  chunk?: Chunk;
  /** The cursors that the reading began from. */
  before: string | null;
  after: string;
  signature: number | null;
}

const CURSORS = 'SELECT cursors FROM sessions WHERE key = ?';

/** Translators key their tables by ids from the logs, which must not meet an object's inherited fields. */
function withoutPrototype(_key: string, value: unknown): unknown {
  return value?.constructor === Object ? Object.setPrototypeOf(value, null) : value;
}

/** Reads batches into the store. Facts and cursors are stored together, so a kill loses and doubles nothing. */
export class Indexer {
  readonly #store: Store;
  readonly #problems = new Problems(() => {});
  readonly #archives = new Map<string, Archive>();
  readonly #circles = new Set<number>();
  #writes: Write[] = [];

  constructor(store: Store) {
    this.#store = store;
  }

  /** Returns what was wrong with any file so far. */
  async index({ root, shared, sessions }: Batch): Promise<Problem[]> {
    const archive = this.#archives.get(keyOf(root, '')) ?? new Archive(root, shared, this.#problems);
    this.#archives.set(keyOf(root, ''), archive);
    for (const { session, files } of sessions) await this.#read(archive, keyOf(root, session), { session, files });
    this.#write();
    derive(this.#store, [...this.#circles]);
    this.#circles.clear();
    return this.#problems.list();
  }

  async #read(archive: Archive, key: string, { session, files }: Unread): Promise<void> {
    const stored = firstOf<string | null | undefined>(this.#store, CURSORS, key);
    const earlier: Cursors = stored ? readValue(() => JSON.parse(stored, withoutPrototype)) : {};
    // A log that was moved or compressed is read from its start again.
    const wasMoved = Object.keys(earlier).some((name) => !files.some((file) => file.name === name));
    const onlyNews = stored === undefined ? undefined : newsFilter(this.#store, key, wasMoved || !stored);
    const bornAtMs = files.reduce((first, file) => Math.min(first, file.bornAtMs), Infinity);
    let before = stored ?? null;
    for await (const { events, cursors, isLast, failed } of archive.read(session, files, earlier)) {
      const news = onlyNews?.(events) ?? events;
      const [chunk, after] = [news.length > 0 ? chunkOf(news) : undefined, JSON.stringify(cursors)];
      const signature = isLast && !failed ? sum(files, signatureOf) : null;
      this.#writes.push({ key, bornAtMs, chunk, before, after, signature });
      before = after;
      if (!isLast) this.#write();
    }
  }

  #write(): void {
    const store = this.#store;
    inTransaction(store, () => {
      for (const { key, bornAtMs, chunk, before, after, signature } of this.#writes.splice(0)) {
        // Another process has stored these very bytes meanwhile, or the session was forgotten.
        if ((firstOf(store, CURSORS, key) ?? null) !== before) continue;
        const session = sessionId(store, key, bornAtMs);
        run(store, 'UPDATE sessions SET cursors = ?, signature = ? WHERE id = ?', after, signature, session);
        if (chunk) this.#circles.add(addChunk(store, session, chunk));
      }
    });
  }
}
