import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { HOME_AFTER_MS, startOfDay } from '../office/clock.ts';
import type { OfficeEvent } from '../office/events.ts';
import type { Problem } from '../office/problem.ts';
import type { Adapter, Skipped, Wanted } from './adapter.ts';
import { FileIndex, type IndexedFile } from './file-index.ts';
import { FileReader } from './file-reader.ts';
import { findContent } from './peek.ts';
import { errorCode, Problems } from './problems.ts';
import { projectName } from './project.ts';
import { inReadingOrder } from './reading-order.ts';
import type { FolderWatcher } from './watch.ts';

/** A death raises no file event, so processes and locks are polled. */
const POLL_MS = 1000;
/** Some mounts send no events at all, so every few polls the folders are looked at too. */
const POLLS_PER_SWEEP = 4;
const WORK_SLICE_MS = 12;

/** Reads one CLI's folder into events: today's sessions and the running ones, and then whatever changes. */
export class Reader {
  readonly #root: string;
  readonly #adapter: Adapter;
  readonly #onEvents: (events: OfficeEvent[]) => void;
  readonly #problems: Problems;
  readonly #index: FileIndex;
  readonly #files: FileReader;
  /** The sessions being read, each with the agents that its files have told of. */
  readonly #followed = new Map<string, { agents: Set<string>; activeAtMs: number }>();
  readonly #unread = new Set<IndexedFile>();
  readonly #touched = new Set<string>();
  #open = new Set<string>();
  #watcher: FolderWatcher | undefined;
  #poller: NodeJS.Timeout | undefined;
  #running: Promise<void> | undefined;
  #due = { again: false, poll: false, sweep: false };
  /** Logs changed before this can matter to neither today's totals nor who is there. */
  #horizonMs = 0;
  #closed = false;

  /** `onEvents` is also called with none when only a problem or a count changed. */
  constructor(root: string, adapter: Adapter, onEvents: (events: OfficeEvent[]) => void) {
    this.#root = root;
    this.#adapter = adapter;
    this.#onEvents = onEvents;
    this.#problems = new Problems(() => onEvents([]));
    this.#index = new FileIndex(root, adapter, this.#problems, {
      onChange: (file) => this.#noteChange(file),
      caresFor: (session, changedAtMs) => this.#followed.has(session) || changedAtMs >= this.#horizonMs,
    });
    this.#files = new FileReader(this.#problems);
  }

  health(): { found: boolean; logs: number; problems: Problem[]; skipped: Skipped } {
    const { found, logCount } = this.#index;
    return { found, logs: logCount, problems: this.#problems.list(), skipped: this.#files.skipped };
  }

  /** Resolves when all that is on disk now has been read. */
  load(): Promise<void> {
    return this.#run({ poll: true, sweep: true });
  }

  async watch(): Promise<void> {
    const { watchFolders } = await import('./watch.ts');
    if (this.#closed) return;
    this.#watcher = watchFolders(this.#root, {
      isWanted: (folder) => this.#isWatched(folder),
      onChange: (path) => {
        this.#touched.add(path);
        void this.#run();
      },
      onReady: () => void this.#run({ sweep: true }),
      onError: (error) => this.#problems.add(this.#root, 'unwatchable', { code: errorCode(error) }),
    });
    let polls = 0;
    this.#poller = setInterval(() => this.#run({ poll: true, sweep: ++polls % POLLS_PER_SWEEP === 0 }), POLL_MS);
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#poller);
    await Promise.all([this.#watcher?.close(), this.#running]);
  }

  /** How a terminal takes this lead's session up again, if it is one of this reader's. */
  resumeArguments(lead: string): string[] | undefined {
    const session = [...this.#followed.keys()].find((each) => this.#adapter.agentOf(each) === lead);
    return session === undefined ? undefined : this.#adapter.resumeArguments?.(session);
  }

  peek(agent: string, wanted: Wanted): Promise<string | undefined> {
    // A teammate is told of in its lead's files too.
    const sessions = [...this.#followed].filter(([, { agents }]) => agents.has(agent));
    const files = sessions.flatMap(([session]) => [...this.#index.filesOf(session)]);
    return findContent(files, wanted, this.#adapter);
  }

  #isWatched(folder: string): boolean {
    const parts = this.#index.partsOf(folder);
    const place = parts && this.#adapter.folderAt(parts);
    return place !== undefined && (place.session === undefined || this.#followed.has(place.session));
  }

  #noteChange(file: IndexedFile): void {
    const { session } = file.known;
    if (session === undefined || this.#followed.has(session)) this.#unread.add(file);
    else if (!file.removed && (file.grew || file.changedAtMs >= this.#horizonMs)) this.#follow(session);
  }

  #follow(session: string): void {
    if (this.#followed.has(session)) return;
    this.#followed.set(session, { agents: new Set([this.#adapter.agentOf(session)]), activeAtMs: Date.now() });
    for (const file of this.#index.filesOf(session)) this.#unread.add(file);
    for (const path of this.#index.foldersOf(session)) {
      this.#index.check(path);
      this.#watcher?.add(path);
    }
  }

  /** One pass runs at a time. Whatever is asked for meanwhile makes it go round again. */
  #run({ poll = false, sweep = false } = {}): Promise<void> {
    this.#due = { again: true, poll: poll || this.#due.poll, sweep: sweep || this.#due.sweep };
    this.#running ??= (async () => {
      // Lets the events of one write gather.
      await yieldToOthers();
      while (this.#due.again && !this.#closed) {
        const due = this.#due;
        this.#due = { again: false, poll: false, sweep: false };
        await this.#pass(due);
      }
      this.#running = undefined;
    })();
    return this.#running;
  }

  async #pass({ poll, sweep }: { poll: boolean; sweep: boolean }): Promise<void> {
    this.#horizonMs = Math.min(startOfDay(Date.now()), Date.now() - HOME_AFTER_MS);
    const wasFound = this.#index.found;
    for (const path of this.#touched) this.#index.check(path, true);
    this.#touched.clear();
    if (sweep) this.#sweep();
    if (poll) this.#checkFiles([undefined, ...this.#open]);

    await this.#readUnread((file) => file.known.session === undefined, false);
    this.#open = new Set(await this.#adapter.openSessions(poll));
    for (const session of this.#open) this.#follow(session);
    if (wasFound !== this.#index.found) this.#emit([]);
    await this.#readUnread((file) => !file.isBacklog, true);
    await this.#observe();
    if (this.#unread.size === 0) return;
    await this.#readUnread(() => true, true);
    await this.#observe();
  }

  async #observe(): Promise<void> {
    const halfRead = new Set([...this.#unread].map((file) => file.known.session));
    const observations = await this.#adapter.observe(halfRead);
    if (observations.length > 0) this.#emit(observations);
  }

  /** macOS reports an append to a folder's watcher only when the writer closes the file. */
  #checkFiles(sessions: Iterable<string | undefined>): void {
    for (const session of sessions) for (const file of this.#index.filesOf(session)) this.#index.check(file.path);
    for (const file of this.#files.unsettled) this.#unread.add(file);
  }

  #sweep(): void {
    const sessions = [undefined, ...this.#followed.keys()];
    const folders = sessions.flatMap((session) => this.#index.foldersOf(session));
    for (const path of new Set([this.#root, ...folders])) this.#index.check(path);
    this.#checkFiles(sessions);
    this.#forgetOldSessions();
  }

  #forgetOldSessions(): void {
    // A teammate has a session of its own, which stays for as long as its lead's is open.
    const inOpenTeams = new Set([...this.#open].flatMap((session) => [...(this.#followed.get(session)?.agents ?? [])]));
    const forgotten: OfficeEvent[] = [];
    for (const [session, followed] of this.#followed) {
      if (this.#open.has(session) || [...followed.agents].some((agent) => inOpenTeams.has(agent)))
        followed.activeAtMs = Date.now();
      if (followed.activeAtMs >= this.#horizonMs) continue;
      this.#followed.delete(session);
      this.#adapter.forget(session);
      for (const file of this.#index.filesOf(session)) this.#files.forget(file);
      for (const path of this.#index.foldersOf(session)) this.#watcher?.remove(path);
      for (const agent of followed.agents) forgotten.push({ type: 'forgotten', agent, atMs: Date.now() });
    }
    if (forgotten.length > 0) this.#emit(forgotten);
  }

  /** With `givesWay`, a long read stops for a pass that is due, and goes on after that one's news. */
  async #readUnread(isWanted: (file: IndexedFile) => boolean, givesWay: boolean): Promise<void> {
    let sliceEndsAt = performance.now() + WORK_SLICE_MS;
    for (const file of inReadingOrder([...this.#unread].filter(isWanted))) {
      const followed = this.#followed.get(file.known.session ?? '');
      if (followed) followed.activeAtMs = Date.now();
      while (this.#unread.has(file) && !this.#closed) {
        const { events, more } = this.#files.read(file);
        file.isBacklog = more;
        if (!more) this.#unread.delete(file);
        for (const { agent } of events) followed?.agents.add(agent);
        this.#emit(events);
        if (performance.now() < sliceEndsAt) continue;
        await yieldToOthers();
        if (givesWay && this.#due.again) return;
        sliceEndsAt = performance.now() + WORK_SLICE_MS;
      }
    }
  }

  #emit(events: OfficeEvent[]): void {
    for (const event of events) {
      // Translators read no disk, so they give the project as a folder.
      if (event.type === 'described' && event.profile.project)
        event.profile.project = projectName(event.profile.project);
    }
    this.#onEvents(events);
  }
}
