import { z } from 'zod';
import { wordOf } from './words.ts';

const MAX_NAME_LENGTH = 300;
const MAX_PROSE_LENGTH = 20_000;
export const MAX_LIST_LENGTH = 50_000;
const ISO_TIME = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?$/;
/** As milliseconds this is 1973, and as seconds it is the year 5138. */
const LEAST_EPOCH_MS = 1e11;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** It changes the value in place, so that the path of an issue can be followed in it. */
function tidy(value: unknown): unknown {
  if (!isRecord(value)) return value;
  for (const key in value) {
    if (value[key] === null || value[key] === '') value[key] = undefined;
    else if (key.indexOf('_') > 0) value[key.replace(/_(.)/g, (_, next: string) => next.toUpperCase())] ??= value[key];
  }
  return value;
}

/** Other fields are fine, null and "" mean absent, and `test_spec` is `testSpec`. */
export function record<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess(tidy, z.object(shape));
}

/** A record that may also be written as the bare text of its main field. */
export function recordOrText<Shape extends z.ZodRawShape>(main: keyof Shape, shape: Shape) {
  return z.preprocess((value) => (typeof value === 'string' ? { [main]: value } : tidy(value)), z.object(shape));
}

/** One bare text is a list of one. */
export function list<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value, context) => {
    if (Array.isArray(value) && value.length > MAX_LIST_LENGTH)
      context.addIssue({ code: 'custom', message: `A list may have ${MAX_LIST_LENGTH} entries at most` });
    return typeof value === 'string' || typeof value === 'number' ? [value] : value;
  }, z.array(item));
}

const cutTo = (length: number, text: string): string => (text.length > length ? `${text.slice(0, length)}…` : text);

const textOrNumber = z.union([z.string(), z.number()], {
  error: ({ input }) => (input === undefined ? 'This field is required' : 'Expected a string or a number'),
});

export const name = textOrNumber.transform((value) => cutTo(MAX_NAME_LENGTH, String(value).trim()));
export const names = list(name);
export const prose = textOrNumber.transform((value) => cutTo(MAX_PROSE_LENGTH, String(value)));

/** One of the usual words in any spelling, or a word of the board's own. */
export function word(usual: readonly string[], remark = '') {
  return name.transform(wordOf).describe(`${usual.join(', ')}. ${remark}`.trim());
}

export const amount = z.preprocess(
  (value) => (typeof value === 'string' && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value),
  z.number().nonnegative(),
);

export const flag = z.preprocess(
  (value) => (value === 'true' || value === 'false' ? value === 'true' : value),
  z.boolean(),
);

function epochMs(value: string | number): number {
  if (typeof value === 'string') return ISO_TIME.test(value) ? Date.parse(value) : Number.NaN;
  return new Date(value < LEAST_EPOCH_MS ? value * 1000 : value).getTime();
}

/** Reads as epoch milliseconds. */
export const time = textOrNumber
  .transform((value, context) => {
    const atMs = epochMs(value);
    if (Number.isNaN(atMs)) context.addIssue({ code: 'custom', message: 'Expected a time like 2027-01-31T14:05:00Z' });
    return atMs;
  })
  .meta({ description: 'ISO 8601, or seconds or milliseconds since 1970.' });
