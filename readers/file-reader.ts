import { readFileSync, statSync } from 'node:fs';
import type { OfficeEvent } from '../office/events.ts';
import type { DocumentFile, LogFile, Skipped } from './adapter.ts';
import { parseJsonBytes } from './fields.ts';
import type { IndexedFile } from './file-index.ts';
import type { OnLine } from './lines.ts';
import { errorCode, isMissing, type Problems } from './problems.ts';
import { Tail } from './tail.ts';

const MAX_DOCUMENT_BYTES = 1024 * 1024;
/** A document can be caught half rewritten, so only one that has stayed broken is reported. */
const REWRITE_TAKES_MS = 2000;

/** Turns what is new in a file into events. */
export class FileReader {
  readonly skipped: Skipped = { records: 0, fields: 0 };
  /** Documents to read again, since they did not parse a moment ago. */
  readonly unsettled = new Set<IndexedFile>();
  readonly #problems: Problems;
  readonly #tails = new WeakMap<IndexedFile, Tail>();
  #events: OfficeEvent[] = [];

  constructor(problems: Problems) {
    this.#problems = problems;
  }

  /** Reads one chunk at most. A file that fails is reported, and hides no other. */
  read(file: IndexedFile): { events: OfficeEvent[]; more: boolean } {
    const { known } = file;
    this.#events = [];
    this.unsettled.delete(file);
    let more = false;
    try {
      if (known.kind === 'marker') known.changed(file.removed ? undefined : file.changedAtMs);
      else if (known.kind === 'document') this.#readDocument(file, known);
      else if (!file.removed) more = this.#readLog(file, known);
    } catch (error) {
      if (!isMissing(error)) this.#problems.add(file.path, 'unreadable', { code: errorCode(error) });
    }
    return { events: this.#events, more };
  }

  forget(file: IndexedFile): void {
    this.#tails.delete(file);
    this.#problems.clear(file.path);
  }

  #readDocument(file: IndexedFile, known: DocumentFile): void {
    if (file.removed) {
      known.removed?.();
      return;
    }
    if (file.size > MAX_DOCUMENT_BYTES) {
      this.#problems.add(file.path, 'unreadable', { code: 'EFBIG' });
      return;
    }
    const value = parseJsonBytes(readFileSync(file.path));
    if (value === undefined && Math.abs(Date.now() - statSync(file.path).mtimeMs) < REWRITE_TAKES_MS) {
      this.unsettled.add(file);
      return;
    }
    this.#problems.clear(file.path);
    if (value === undefined) this.#problems.add(file.path, 'brokenLine', { line: 1 });
    else this.#events = known.read(value, file.changedAtMs, this.skipped);
  }

  #readLog(file: IndexedFile, known: LogFile): boolean {
    const tail = this.#tails.get(file) ?? new Tail(file.path, !!known.compressed, () => this.#beginLog(file, known));
    this.#tails.set(file, tail);
    const more = tail.read();
    this.#problems.clear(file.path, 'unreadable');
    return more;
  }

  #beginLog(file: IndexedFile, { begin, uselessPrefix }: LogFile): OnLine {
    this.#problems.clear(file.path);
    const translate = begin(this.skipped);
    return (bytes, line) => {
      if (!bytes) return this.#problems.add(file.path, 'lineTooLong', { line });
      if (uselessPrefix?.equals(bytes.subarray(0, uselessPrefix.length))) return;
      const record = parseJsonBytes(bytes);
      if (record !== undefined) for (const event of translate(record, file.changedAtMs)) this.#events.push(event);
      else if (bytes.toString().trim()) this.#problems.add(file.path, 'brokenLine', { line });
    };
  }
}
