import type { Snapshot } from '../api/snapshot.ts';
import { Duplicates } from '../office/duplicates.ts';
import type { OfficeEvent } from '../office/events.ts';
import { fold } from '../office/fold.ts';
import { endedPrompts } from '../office/prompts.ts';
import { type Agent, EMPTY_OFFICE } from '../office/state.ts';
import { peekTarget, view } from '../office/view.ts';
import { PromptFiles } from '../readers/hooks/prompt-files.ts';
import { thisSystem } from '../readers/liveness/index.ts';
import { OwnDataAdapter } from '../readers/own-data/adapter.ts';
import { Reader } from '../readers/reader.ts';
import { adapterFor, environmentFor, type Root } from '../readers/roots.ts';
import type { Site, Source } from './source.ts';
import { createSources, type Sources } from './sources.ts';

/** Timers stand still while the machine sleeps, so none is trusted for longer. */
const LONGEST_TIMER_MS = 5000;
/** A gap this long between two of our timers was a sleep. */
const SLEEP_MS = 3 * LONGEST_TIMER_MS;

/** The first change after a lull goes out at once, and those that follow within this time go out together. */
function publishGapMs({ loading, counts }: Snapshot): number {
  // A crowd changes all the time, and each publication costs the more, the larger it is.
  return loading ? 250 : Math.min(Math.max(counts.working * 0.6, 20), 100);
}

/** The readers of some folders, folded into one office. */
export class LiveOffice {
  readonly site: Site;
  readonly sources: Sources;
  readonly #allSources: Source[];
  readonly #readers: { root: Root; reader: Reader }[];
  readonly #allReaders: Reader[];
  readonly #prompts: PromptFiles;
  readonly #duplicates = new Duplicates();
  #office = EMPTY_OFFICE;
  #loading = true;
  #isClosed = false;
  #publish: ((snapshot: Snapshot) => void) | undefined;
  #mayPublishAt = 0;
  #awakeAtMs = Date.now();
  #isPublishDue = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(site: Site, system = thisSystem()) {
    const { roots, dataFolder } = site;
    const onEvents = (events: OfficeEvent[]): void => {
      this.#fold(this.#duplicates.merge(events));
      this.#publishSoon();
    };
    this.site = site;
    const planned = () => this.sources.runs.planned().changes;
    this.sources = createSources({ ...site, office: () => this.#office, planned, emit: onEvents });
    this.#allSources = Object.values(this.sources);
    this.#readers = roots.map((root) => ({
      root,
      reader: new Reader(root.folder, adapterFor(root, system), onEvents),
    }));
    this.#prompts = new PromptFiles(dataFolder, system);
    const ownData = new Reader(dataFolder, new OwnDataAdapter(this.#prompts), onEvents);
    this.#allReaders = [ownData, ...this.#readers.map(({ reader }) => reader)];
  }

  /** Reads what is on disk now. */
  async load(): Promise<void> {
    await Promise.all(this.#allReaders.map((reader) => reader.load()));
    await Promise.all(this.#allSources.map((source) => source.load?.()));
    this.#loading = false;
    this.#deleteEndedPrompts();
  }

  /** Loads, and goes on to publish every change until closed. */
  async follow(publish: (snapshot: Snapshot) => void): Promise<void> {
    this.#publish = publish;
    await this.load();
    this.#publishNow();
    await Promise.all(this.#allReaders.map((reader) => reader.watch()));
    if (!this.#isClosed) await Promise.all(this.#allSources.map((source) => source.watch?.()));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#publish = undefined;
    clearTimeout(this.#timer);
    await Promise.all([...this.#allReaders, ...this.#allSources].map((each) => each.close?.()));
  }

  noteSettings(): void {
    for (const source of this.#allSources) source.onSettings?.();
  }

  snapshot(officeView = view(this.#office, Date.now()).view): Snapshot {
    const healths = this.#readers.map(({ root, reader }) => ({ ...root, ...reader.health() }));
    const statuses: Partial<Snapshot> = Object.assign({}, ...this.#allSources.map((source) => source.status?.()));
    return {
      ...officeView,
      ...statuses,
      sources: healths.map(({ cli, folder, found, logs }) => ({ cli, folder, found, logs })),
      problems: healths.flatMap(({ problems }) => problems),
      skippedRecords: healths.reduce((sum, { skipped }) => sum + skipped.records, 0),
      skippedFields: healths.reduce((sum, { skipped }) => sum + skipped.fields, 0),
      loading: this.#loading,
      masked: false,
    };
  }

  /** The whole reply that ended a request, or all that an item asks. This is content: it must not be kept. */
  async peek(id: string): Promise<string | undefined> {
    const { agentId = '', wants, peekKey: key } = peekTarget(this.#office, Date.now(), id) ?? {};
    if (!key) return undefined;
    const hooked = this.#prompts.peek(key);
    if (hooked) return hooked;
    const kind = wants === 'review' ? 'reply' : 'prompt';
    return (await Promise.all(this.#allReaders.map((reader) => reader.peek(agentId, { kind, key })))).find(Boolean);
  }

  agent(id: string): Agent | undefined {
    return this.#office.get(id);
  }

  resumption(teamId: string): { args: string[]; env: Record<string, string> } | undefined {
    for (const { root, reader } of this.#readers) {
      const args = reader.resumeArguments(teamId);
      if (args) return { args, env: environmentFor(root) };
    }
    return undefined;
  }

  #fold(events: readonly OfficeEvent[]): void {
    this.#office = fold(this.#office, events);
    for (const source of this.#allSources) source.onEvents?.(events);
  }

  #deleteEndedPrompts(): void {
    if (this.#loading || this.#prompts.isEmpty) return;
    for (const { id } of endedPrompts(this.#office)) this.#prompts.delete(id);
  }

  #publishSoon(): void {
    if (!this.#publish || this.#isPublishDue) return;
    this.#isPublishDue = true;
    clearTimeout(this.#timer);
    const waitMs = this.#mayPublishAt - performance.now();
    if (waitMs > 0) this.#timer = setTimeout(() => this.#publishNow(), waitMs);
    else setImmediate(() => this.#publishNow());
  }

  #publishNow(): void {
    this.#isPublishDue = false;
    clearTimeout(this.#timer);
    if (!this.#publish) return;
    this.#noteSleep();
    const now = view(this.#office, Date.now());
    this.#wakeAt(now.nextChangeAtMs);
    const snapshot = this.snapshot(now.view);
    this.#mayPublishAt = performance.now() + publishGapMs(snapshot);
    this.#publish(snapshot);
    for (const source of this.#allSources) source.onSnapshot?.(snapshot);
    this.#deleteEndedPrompts();
  }

  #noteSleep(): void {
    const [fromMs, atMs] = [this.#awakeAtMs, Date.now()];
    this.#awakeAtMs = atMs;
    if (atMs - fromMs < SLEEP_MS) return;
    const events = [...this.#office.keys()].map((agent): OfficeEvent => ({ type: 'slept', agent, fromMs, atMs }));
    this.#fold(events);
  }

  #wakeAt(atMs: number): void {
    this.#noteSleep();
    const wake = (): void => (Date.now() >= atMs ? this.#publishSoon() : this.#wakeAt(atMs));
    this.#timer = setTimeout(wake, Math.min(atMs - Date.now(), LONGEST_TIMER_MS));
  }
}
