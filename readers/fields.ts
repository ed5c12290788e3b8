import { z } from 'zod';
import type { Skipped } from './adapter.ts';

// The formats are private and drift, so a field of an unexpected shape reads as absent and costs no record.
export function maybe<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

const MAX_LABEL_LENGTH = 400;

/** Other people's text as one harmless line: no escape sequence, and nothing that reverses what follows. */
export function plainText(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069\s]+/gu, ' ').trim();
}

export const text = maybe(z.string());
export const flag = maybe(z.boolean());
export const count = maybe(z.number().nonnegative());
export const label = maybe(
  z.string().transform((value) => plainText(value.slice(0, MAX_LABEL_LENGTH)).replace(/\p{Cs}/gu, '') || undefined),
);
export const time = maybe(z.string().transform((value) => Date.parse(value) || undefined));

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export function countUnknownFields(record: object, known: ReadonlySet<string>, skipped: Skipped): void {
  for (const key in record) if (!known.has(key)) skipped.fields++;
}

/** Undefined for broken text. The parser's own error quotes its input, so it must never travel. */
export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

const decoder = new TextDecoder();

export function parseJsonBytes(bytes: Uint8Array): unknown {
  return parseJson(decoder.decode(bytes));
}
