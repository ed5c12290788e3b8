import { lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { Adapter, KnownFile } from './adapter.ts';
import { errorCode, isMissing, type Problems } from './problems.ts';

const LARGEST_NEWS_BYTES = 256 * 1024;
const COARSEST_FILE_TIME_MS = 2000;

export interface IndexedFile {
  path: string;
  known: KnownFile;
  inode: number;
  size: number;
  changedAtMs: number;
  /** The later of its time and its status time, which no program can set back. */
  touchedAtMs: number;
  bornAtMs: number;
  /** It changed since it was first listed. On Windows its time may not show that. */
  grew: boolean;
  /** What is unread in it is history, which can wait for the news of other files. */
  isBacklog: boolean;
  removed: boolean;
}

interface Folder {
  session: string | undefined;
  /** Undefined if it was not listed, or while another change could still get the same time. */
  changedAtMs: number | undefined;
  children: Set<string>;
}

type BySession<Item> = Map<string | undefined, Set<Item>>;

function enter<Item>(lists: BySession<Item>, session: string | undefined, item: Item): void {
  lists.set(session, (lists.get(session) ?? new Set<Item>()).add(item));
}

function strike<Item>(lists: BySession<Item>, session: string | undefined, item: Item): void {
  if (lists.get(session)?.delete(item) && lists.get(session)?.size === 0) lists.delete(session);
}

interface Owner {
  onChange(file: IndexedFile): void;
  onNewFolder(path: string, session: string | undefined): void;
  /** Most folders belong to sessions that ended long ago, and need not be listed. */
  caresFor(session: string, changedAtMs: number): boolean;
}

/** The files that one CLI's folder holds, by session. It opens none of them. */
export class FileIndex {
  readonly #root: string;
  readonly #prefix: string;
  readonly #adapter: Adapter;
  readonly #problems: Problems;
  readonly #owner: Owner;
  readonly #files = new Map<string, IndexedFile>();
  readonly #folders = new Map<string, Folder>();
  readonly #filesBySession: BySession<IndexedFile> = new Map();
  readonly #foldersBySession: BySession<string> = new Map();
  readonly #madeAtMs = Date.now();
  logCount = 0;

  constructor(root: string, adapter: Adapter, problems: Problems, owner: Owner) {
    this.#root = root;
    this.#prefix = join(root, sep);
    this.#adapter = adapter;
    this.#problems = problems;
    this.#owner = owner;
  }

  get found(): boolean {
    return this.#folders.has(this.#root);
  }

  filesOf(session: string | undefined): Iterable<IndexedFile> {
    return this.#filesBySession.get(session) ?? [];
  }

  /** Every log that belongs to a session. */
  logs(): IndexedFile[] {
    return [...this.#files.values()].filter(({ known }) => known.kind === 'log' && known.session !== undefined);
  }

  foldersOf(session: string | undefined): string[] {
    return [...(this.#foldersBySession.get(session) ?? [])];
  }

  /** Forgets what a session's folders hold, until they are next checked. */
  unlist(session: string): void {
    for (const path of this.foldersOf(session)) {
      const folder = this.#folders.get(path);
      for (const child of folder?.children ?? []) this.#remove(child);
      if (folder) folder.changedAtMs = undefined;
    }
  }

  /** Undefined for a path outside the root. */
  partsOf(path: string): string[] | undefined {
    if (path === this.#root) return [];
    return path.startsWith(this.#prefix) ? path.slice(this.#prefix.length).split(sep) : undefined;
  }

  /** Looks at one path again. Without `surely`, it is taken to be unchanged if its size and time are. */
  check(path: string, surely = false): void {
    const parts = this.partsOf(path);
    if (parts) this.#check(path, parts, surely);
  }

  #check(path: string, parts: string[], surely: boolean): void {
    const known = this.#files.get(path)?.known ?? this.#adapter.fileAt(parts);
    const place = known ? undefined : this.#adapter.folderAt(parts);
    if (!known && !place) return;
    try {
      const stats = statSync(path);
      if (place && (stats.isDirectory() || parts.length === 0)) this.#list(path, parts, place.session, stats, surely);
      else if (known && stats.isFile()) this.#note(path, known, stats, surely);
      else if (known) this.#problems.add(path, 'unreadable', { code: stats.isDirectory() ? 'EISDIR' : undefined });
    } catch (error) {
      this.#remove(path);
      const isGone = isMissing(error) && !lstatSync(path, { throwIfNoEntry: false });
      if (!isGone) this.#problems.add(path, 'unreadable', { code: errorCode(error) });
    }
  }

  #list(path: string, parts: string[], session: string | undefined, stats: Stats, surely: boolean): void {
    const earlier = this.#folders.get(path);
    if (earlier?.changedAtMs === stats.mtimeMs && !surely) return;
    const isListed = session === undefined || this.#owner.caresFor(session, stats.mtimeMs);
    const names = isListed ? readdirSync(path) : [];
    const children = new Set(names.map((name) => path + sep + name));
    this.#problems.clear(path, 'unreadable');
    const isSettled = isListed && Math.abs(Date.now() - stats.mtimeMs) > COARSEST_FILE_TIME_MS;
    this.#folders.set(path, { session, changedAtMs: isSettled ? stats.mtimeMs : undefined, children });
    this.#folders.get(dirname(path))?.children.add(path);
    enter(this.#foldersBySession, session, path);
    if (!earlier) this.#owner.onNewFolder(path, session);
    for (const child of earlier?.children ?? []) if (!children.has(child)) this.#remove(child);
    for (const name of names) {
      const child = path + sep + name;
      if (!this.#files.has(child) && !this.#folders.has(child)) this.#check(child, [...parts, name], false);
    }
  }

  #note(path: string, known: KnownFile, stats: Stats, surely: boolean): void {
    const now = {
      inode: stats.ino,
      size: stats.size,
      changedAtMs: stats.mtimeMs,
      touchedAtMs: Math.max(stats.mtimeMs, stats.ctimeMs),
    };
    const earlier = this.#files.get(path);
    if (earlier) {
      const isSame =
        earlier.inode === now.inode && earlier.size === now.size && earlier.changedAtMs === now.changedAtMs;
      if (surely || !isSame) this.#owner.onChange(Object.assign(earlier, now, { grew: now.size !== earlier.size }));
      return;
    }
    const isNew = stats.birthtimeMs > this.#madeAtMs && stats.size <= LARGEST_NEWS_BYTES;
    const file = {
      path,
      known,
      ...now,
      bornAtMs: stats.birthtimeMs || stats.mtimeMs,
      grew: false,
      isBacklog: !isNew,
      removed: false,
    };
    this.#files.set(path, file);
    this.#folders.get(dirname(path))?.children.add(path);
    enter(this.#filesBySession, known.session, file);
    if (known.kind === 'log' && known.session) this.logCount++;
    this.#owner.onChange(file);
  }

  #remove(path: string): void {
    for (const child of this.#folders.get(path)?.children ?? []) this.#remove(child);
    strike(this.#foldersBySession, this.#folders.get(path)?.session, path);
    this.#folders.delete(path);
    this.#folders.get(dirname(path))?.children.delete(path);
    this.#problems.clear(path);
    const file = this.#files.get(path);
    if (!file) return;
    const { session, kind } = file.known;
    this.#files.delete(path);
    strike(this.#filesBySession, session, file);
    if (kind === 'log' && session) this.logCount--;
    file.removed = true;
    this.#owner.onChange(file);
  }
}
