import { readFileSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { type JsonFileName, MAIN_LISTS } from '../../office/board/contract.ts';
import { isRecord, MAX_LIST_LENGTH } from '../../office/board/fields.ts';
import type { BoardProblem, FileState } from '../../office/board/views.ts';
import { errorCode, isMissing } from '../problems.ts';
import { parseBoardJson } from './json-text.ts';
import { salvage } from './salvage.ts';

const MAX_FILE_MIB = 32;
export const SHOWN_PROBLEMS = 5;

export interface Reading<Data> {
  text?: string;
  /** The JSON itself, less what did not fit. */
  raw?: unknown;
  /** For each entry that is left in the main list, its index in the file. */
  indexes?: number[];
  data?: Data;
  fault?: BoardProblem;
  problems: BoardProblem[];
}

export function unreadable(error: unknown): BoardProblem {
  return { message: `Cannot be read (${errorCode(error)})` };
}

/** Reading a named pipe would never end. */
export function statFile(path: string): { stats?: Stats; fault?: BoardProblem } {
  try {
    const stats = statSync(path);
    return { stats, fault: stats.isFile() ? undefined : { message: 'Not a regular file' } };
  } catch (error) {
    return isMissing(error) ? {} : { fault: unreadable(error) };
  }
}

function repeatedKeys(entries: readonly unknown[], [list, key]: [string, string]): BoardProblem[] {
  const firsts = new Map<string, number>();
  return entries.flatMap((entry, index) => {
    const value = isRecord(entry) && entry[key];
    if (typeof value !== 'string' && typeof value !== 'number') return [];
    const first = firsts.get(String(value).trim());
    if (first !== undefined) return { message: `The same ${key} as ${list}[${first}]`, path: [list, index, key] };
    firsts.set(String(value).trim(), index);
    return [];
  });
}

function readText(path: string): { text?: string; fault?: BoardProblem } {
  const { stats, fault } = statFile(path);
  if (!stats || fault) return { fault };
  if (stats.size > MAX_FILE_MIB * 2 ** 20) return { fault: { message: `Larger than ${MAX_FILE_MIB} MiB` } };
  try {
    return { text: new TextDecoder().decode(readFileSync(path)) };
  } catch (error) {
    return { fault: unreadable(error) };
  }
}

export function readJsonFile<Data>(folder: string, name: JsonFileName, schema: z.ZodType<Data>): Reading<Data> {
  return interpret(readText(join(folder, name)), name, schema);
}

function interpret<Data>(
  { text, fault }: ReturnType<typeof readText>,
  name: JsonFileName,
  schema: z.ZodType<Data>,
): Reading<Data> {
  if (text === undefined) return { fault, problems: [] };
  const { json, fault: broken } = parseBoardJson(text);
  if (broken) return { fault: broken, problems: [] };
  const main = MAIN_LISTS[name];
  const raw = main && Array.isArray(json) ? { [main[0]]: json } : json;
  const listed = main && isRecord(raw) && raw[main[0]];
  const entries: unknown[] = Array.isArray(listed) && listed.length <= MAX_LIST_LENGTH ? listed : [];
  const repeats = main ? repeatedKeys(entries, main) : [];
  const indexOf = new Map(entries.map((entry, index) => [entry, index]));
  const { data, problems } = salvage(schema, raw);
  if (!data) return { text, fault: problems[0], problems: [] };
  return {
    text,
    raw,
    data,
    indexes: entries.map((entry) => indexOf.get(entry) ?? 0),
    problems: [...problems, ...repeats],
  };
}

/** One of a board's JSON files, as it last could be read. */
export class JsonFile<Data> {
  readonly #folder: string;
  readonly #name: JsonFileName;
  readonly #schema: z.ZodType<Data>;
  #signature: string | undefined;
  #text: string | undefined;
  data: Data | undefined;
  raw: unknown;
  state: FileState;

  constructor(folder: string, name: JsonFileName, schema: z.ZodType<Data>) {
    this.#folder = folder;
    this.#name = name;
    this.#schema = schema;
    this.state = { name, problems: [], problemCount: 0 };
  }

  /** Returns whether it changed. Two saves within one tick of the clock look alike, hence `wasTouched`. */
  refresh(wasTouched: boolean): boolean {
    const { stats } = statFile(join(this.#folder, this.#name));
    const signature = `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
    const looksSame = signature === this.#signature;
    if (looksSame && !wasTouched) return false;
    const content = readText(join(this.#folder, this.#name));
    if (looksSame && content.text === this.#text) return false;
    [this.#signature, this.#text] = [signature, content.text];
    const { data, raw, fault, problems } = interpret(content, this.#name, this.#schema);
    if (!fault) [this.data, this.raw] = [data, raw];
    this.state = {
      name: this.#name,
      changedAtMs: stats?.mtimeMs,
      fault,
      isStale: Boolean(fault && this.data),
      problems: problems.slice(0, SHOWN_PROBLEMS),
      problemCount: problems.length,
    };
    return true;
  }
}
