import { join } from 'node:path';
import type { Problem } from '../../office/problem.ts';
import { parseJsonBytes } from '../fields.ts';
import type { OnLine } from '../lines.ts';
import { errorCode, isMissing, Problems } from '../problems.ts';
import { Tail } from '../tail.ts';
import { addEntry, type Change, newChange } from './change.ts';
import { type Entry, entryIn, LEDGER_VERSION } from './entries.ts';
import { LEDGER_FILE } from './names.ts';

/** The ledger as far as it has been read. A bad line is reported, and costs no other. */
export class Ledger {
  readonly file: string;
  /** Oldest first. */
  changes: Change[] = [];
  /** Moves with every line, and when the file is replaced. */
  revision = 0;
  readonly #problems = new Problems(() => this.revision++);
  readonly #latest = new Map<string, Change>();
  #tail: Tail;

  constructor(dataFolder: string) {
    this.file = join(dataFolder, LEDGER_FILE);
    this.#tail = this.#newTail();
  }

  get problems(): Problem[] {
    return this.#problems.list();
  }

  /** Reads what is new. */
  read(): this {
    try {
      while (this.#tail.read());
      this.#problems.clear(this.file, 'unreadable');
    } catch (error) {
      if (!isMissing(error)) this.#problems.add(this.file, 'unreadable', { code: errorCode(error) });
      else if (this.changes.length > 0) {
        this.#begin();
        this.#tail = this.#newTail();
      }
    }
    return this;
  }

  #newTail(): Tail {
    return new Tail(this.file, false, () => this.#begin());
  }

  #begin(): OnLine {
    this.changes = [];
    this.#latest.clear();
    this.#problems.clear(this.file);
    this.revision++;
    return (bytes, line) => {
      const record = bytes && parseJsonBytes(bytes);
      const entry = entryIn(record);
      if (entry) this.#add(entry);
      else if (!bytes) this.#problems.add(this.file, 'lineTooLong', { line });
      else if (record !== undefined) {
        const isNewer = Number((record as { v?: unknown } | null)?.v) > LEDGER_VERSION;
        this.#problems.add(this.file, isNewer ? 'newerFormat' : 'unknownEntry', { line });
      } else if (bytes.toString().trim()) this.#problems.add(this.file, 'brokenLine', { line });
    };
  }

  #add(entry: Entry): void {
    const key = `${entry.project}\n${entry.change}`;
    let change = this.#latest.get(key);
    // A name can be used again once its change is closed.
    if (!change || (change.closed && (entry.type === 'opened' || entry.type === 'stage-started'))) {
      change = newChange(entry);
      this.#latest.set(key, change);
      this.changes.push(change);
    }
    addEntry(change, entry);
    this.revision++;
  }
}
