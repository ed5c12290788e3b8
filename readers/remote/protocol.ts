import { z } from 'zod';

/** Raised whenever either end could misread the other. */
export const PROTOCOL = 1;

/** The far end's first line. A shell may print anything before it, and all that follows is one deflate stream. */
export const GREETING = /BULLPEN-STREAM (\d{1,6}) ([\w.+-]{1,40})\r?\n/;

export function greeting(version: string): string {
  return `BULLPEN-STREAM ${PROTOCOL} ${version}\n`;
}

/** The near end sends an empty line this often, and the far end answers with its time. */
export const HEARTBEAT_MS = 5000;

export const LATEST_TIME_MS = 2 ** 43;

export const timeSchema = z.number().min(0).max(LATEST_TIME_MS);

/** What the near end asks, one line of JSON each. Times are by the far end's clock. */
export const wishSchema = z.discriminatedUnion('want', [
  /** The sessions that run, or that changed since this time, and then every change. Said again each day. */
  z.object({ want: z.literal('live'), dayStartMs: timeSchema }),
  /** The first page of the other sessions that changed since this time. */
  z.object({ want: z.literal('past'), sinceMs: timeSchema }),
  z.object({ want: z.literal('more') }),
]);
export type Wish = z.infer<typeof wishSchema>;

export const MOST_FINGERPRINTS = 64;
export const fingerprintsSchema = z.array(z.string().regex(/^[0-9a-f]{16}$/)).max(MOST_FINGERPRINTS);

/** What the far end says beside events and its time. */
export const noteSchema = z.discriminatedUnion('is', [
  /** All that was on disk when `live` was asked for has been sent. */
  z.object({ is: z.literal('loaded'), fingerprints: fingerprintsSchema.optional() }),
  z.object({ is: z.literal('health'), hasLogs: z.boolean(), problems: z.int().min(0) }),
  /** The events from here to the page's end are history. */
  z.object({ is: z.literal('pastSession'), bornAtMs: timeSchema }),
  z.object({ is: z.literal('pageEnd'), isLast: z.boolean() }),
]);
export type Note = z.infer<typeof noteSchema>;

/**
 * A message is its length and then records. Each record begins with one number: its kind times four, plus two flags.
 * A shape is the JSON of an event without its agent, time, id and tokens, which follow in binary.
 * The store's packing has the same idea and shares no code: it trusts its bytes and may change with any version, while
 * this is checked, keeps its tables from one message to the next, and must stay readable by other versions.
 */
export const KINDS = { note: 0, time: 1, shapeUsedOnce: 2, shapeToKeep: 3, firstKeptShape: 4 };
export const FLAGS = { sameAgentAndTime: 1, newKey: 2, all: 4 };

export const MAX_MESSAGE_BYTES = 64 * 1024;
/** How many shapes both ends keep, and how far back they remember agents and keys. */
export const REMEMBERED = 4096;
/** Every id travels as this much of its hash. */
export const KEY_BYTES = 6;
export const TOKEN_FIELDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;
export const MOST_TOKENS = 2 ** 40;
