import type { Snapshot } from '../api/snapshot.ts';
import { Duplicates } from '../office/duplicates.ts';
import type { OfficeEvent } from '../office/events.ts';
import { fold } from '../office/fold.ts';
import { EMPTY_OFFICE } from '../office/state.ts';
import { replyOf, view } from '../office/view.ts';
import { thisSystem } from '../readers/liveness/index.ts';
import { Reader } from '../readers/reader.ts';
import { adapterFor, type Root } from '../readers/roots.ts';

/** The first change after a lull goes out at once. Those that follow within this time go out together. */
const PUBLISH_GAP_MS = 20;
const LOADING_PUBLISH_GAP_MS = 250;
/** Timers stand still while the machine sleeps, so none is trusted for longer. */
const LONGEST_TIMER_MS = 5000;

/** The readers of some folders, folded into one office. */
export class LiveOffice {
  readonly #readers: { root: Root; reader: Reader }[];
  readonly #duplicates = new Duplicates();
  #office = EMPTY_OFFICE;
  #loading = true;
  #publish: ((snapshot: Snapshot) => void) | undefined;
  #publishedAt = -Infinity;
  #isPublishDue = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(roots: readonly Root[], system = thisSystem()) {
    const onEvents = (events: OfficeEvent[]): void => {
      this.#office = fold(this.#office, this.#duplicates.merge(events));
      this.#publishSoon();
    };
    this.#readers = roots.map((root) => ({
      root,
      reader: new Reader(root.folder, adapterFor(root, system), onEvents),
    }));
  }

  /** Reads what is on disk now. */
  async load(): Promise<void> {
    await Promise.all(this.#readers.map(({ reader }) => reader.load()));
    this.#loading = false;
  }

  /** Loads, and goes on to publish every change until closed. */
  async follow(publish: (snapshot: Snapshot) => void): Promise<void> {
    this.#publish = publish;
    await this.load();
    this.#publishNow();
    await Promise.all(this.#readers.map(({ reader }) => reader.watch()));
  }

  async close(): Promise<void> {
    this.#publish = undefined;
    clearTimeout(this.#timer);
    await Promise.all(this.#readers.map(({ reader }) => reader.close()));
  }

  snapshot(officeView = view(this.#office, Date.now()).view): Snapshot {
    const healths = this.#readers.map(({ root, reader }) => ({ ...root, ...reader.health() }));
    return {
      ...officeView,
      sources: healths.map(({ cli, folder, found, logs }) => ({ cli, folder, found, logs })),
      problems: healths.flatMap(({ problems }) => problems),
      skippedRecords: healths.reduce((sum, { skipped }) => sum + skipped.records, 0),
      skippedFields: healths.reduce((sum, { skipped }) => sum + skipped.fields, 0),
      loading: this.#loading,
      masked: false,
    };
  }

  async peekReply(requestId: string): Promise<string | undefined> {
    const reply = replyOf(this.#office, Date.now(), requestId);
    if (!reply) return undefined;
    const found = await Promise.all(this.#readers.map(({ reader }) => reader.peekReply(reply.agent, reply.key)));
    return found.find(Boolean);
  }

  #publishSoon(): void {
    if (!this.#publish || this.#isPublishDue) return;
    this.#isPublishDue = true;
    clearTimeout(this.#timer);
    const waitMs = this.#publishedAt + (this.#loading ? LOADING_PUBLISH_GAP_MS : PUBLISH_GAP_MS) - performance.now();
    if (waitMs > 0) this.#timer = setTimeout(() => this.#publishNow(), waitMs);
    else setImmediate(() => this.#publishNow());
  }

  #publishNow(): void {
    this.#isPublishDue = false;
    clearTimeout(this.#timer);
    if (!this.#publish) return;
    const now = view(this.#office, Date.now());
    this.#wakeAt(now.nextChangeAtMs);
    this.#publish(this.snapshot(now.view));
    this.#publishedAt = performance.now();
  }

  #wakeAt(atMs: number): void {
    const wake = (): void => (Date.now() >= atMs ? this.#publishSoon() : this.#wakeAt(atMs));
    this.#timer = setTimeout(wake, Math.min(atMs - Date.now(), LONGEST_TIMER_MS));
  }
}
