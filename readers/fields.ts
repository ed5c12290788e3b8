import { z } from 'zod';
import type { Skipped } from './adapter.ts';
import { isTooComplex } from './complexity.ts';

// The formats are private and drift, so a field of an unexpected shape reads as absent and costs no record.
export function maybe<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

const MAX_LABEL_LENGTH = 400;

/** Other people's text as one harmless line: no escape sequence, and nothing that reverses what follows. */
export function plainText(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069\s]+/gu, ' ').trim();
}

const PLAIN_WORD = /^[!-~]{1,100}$/;

function labelOf(text: string): string | undefined {
  // Nearly every record has a few, and nearly all are one plain word.
  if (PLAIN_WORD.test(text)) return text;
  return plainText(text.slice(0, MAX_LABEL_LENGTH)).replace(/\p{Cs}/gu, '') || undefined;
}

const SKILL_NAME = /^\/?([a-z\d][a-z\d:._-]{0,99})$/;

/** The model writes a skill's name, so one that no skill could have may be any text, and is not kept. */
export function skillName(text: unknown): string {
  return (typeof text === 'string' && SKILL_NAME.exec(text)?.[1]) || 'skill';
}

const VERSION = /^\d{1,4}(\.\d{1,4}){1,2}(-(alpha|beta|rc)(\.\d{1,4}){0,2})?(?![\d.])/;

/** What follows the number may be any text, and is not kept. */
export function versionNumber(text: string): string | undefined {
  return VERSION.exec(text)?.[0];
}

/** For the schemas that every record passes. Compiled, they take a tenth of the time, and that is put off till then. */
export function parserOf<Schema extends z.ZodType>(schema: Schema): (value: unknown) => z.output<Schema> | undefined {
  let compiled: Schema | undefined;
  return (value) => {
    compiled ??= z.compile(schema, { strict: true });
    return compiled.safeParse(value).data;
  };
}

/** Like `maybe`, for the plain fields of every record: where `catch` runs a whole parse for each null, this is one call. */
function scalar<Value>(read: (value: unknown) => Value | undefined): z.ZodOptional<z.ZodType<Value>> {
  return z.any().overwrite(read).optional();
}

/** Sums of these stay finite, and one taken as seconds is still a date. */
const MAX_COUNT = 8e12;

export const text = scalar((value) => (typeof value === 'string' ? value : undefined));
export const flag = scalar((value) => (typeof value === 'boolean' ? value : undefined));
export const count = scalar((value) =>
  typeof value === 'number' && value >= 0 && value <= MAX_COUNT ? value : undefined,
);
export const label = scalar((value) => (typeof value === 'string' ? labelOf(value) : undefined));
export const time = scalar((value) => (typeof value === 'string' && Date.parse(value)) || undefined);

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export function countUnknownFields(record: object, known: ReadonlySet<string>, skipped: Skipped): void {
  for (const key in record) if (!known.has(key)) skipped.fields++;
}

/** Undefined for broken text. The parser's own error quotes its input, so it must never travel. */
export function parseJson(json: string): unknown {
  try {
    return isTooComplex(json) ? undefined : JSON.parse(json);
  } catch {
    return undefined;
  }
}

const decoder = new TextDecoder();

export function parseJsonBytes(bytes: Uint8Array): unknown {
  return parseJson(decoder.decode(bytes));
}
