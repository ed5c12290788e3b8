import type { OfficeEvent } from './events.ts';

// Events are packed as one JSON array: first a list of shapes, then a few values for each event. A shape is an event
// with `true` in place of its time, id, call id and tokens. Most events share theirs with hundreds.

const DIGITS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'].map((digit) =>
  digit.charCodeAt(0),
);
const SHORT_ID_LENGTH = 10;
const SHAPES_TRIED = 8;

type Fields = Record<string, unknown>;

function digit(value: number, place: number): number {
  return DIGITS[(value >>> (6 * place)) & 63] as number;
}

/** Sixty bits of an id: two of a million are alike once in two million times. A short id stays as it is. */
export function shortId(id: string): string {
  if (id.length <= SHORT_ID_LENGTH) return id;
  let a = 0x811c9dc5 | 0;
  let b = 0x1b873593;
  for (let at = 0; at < id.length; at++) {
    const code = id.charCodeAt(at);
    a = Math.imul(a ^ code, 0x01000193);
    b = Math.imul((b ^ code) + (b >>> 13), 0x5bd1e995);
  }
  a = Math.imul(a ^ (a >>> 15), 0x85ebca6b);
  a ^= a >>> 13;
  b ^= b >>> 16;
  // biome-ignore format: two rows of five
  return String.fromCharCode(
    digit(a, 0), digit(a, 1), digit(a, 2), digit(a, 3), digit(a, 4),
    digit(b, 0), digit(b, 1), digit(b, 2), digit(b, 3), digit(b, 4),
  );
}

function valueInShape(key: string, value: unknown): unknown {
  return value !== undefined && (key === 'id' || key === 'callId' || key === 'tokens' || key === 'atMs') ? true : value;
}

interface Shape {
  number: number;
  fields: Fields;
  size: number;
}

function fits(event: Fields, { fields, size }: Shape): boolean {
  let count = 0;
  for (const key in event) {
    if (valueInShape(key, event[key]) !== fields[key]) return false;
    count++;
  }
  return count === size;
}

/** Ids and call ids come out shortened. All else is kept. */
export function pack(events: readonly OfficeEvent[]): string {
  const shapes: Fields[] = [];
  const values: unknown[] = [shapes];
  const byName = new Map<unknown, Shape[]>();
  let lastAtMs = 0;
  for (const event of events as readonly (OfficeEvent & Fields)[]) {
    const { id, atMs, callId, type } = event;
    const name = type === 'callStarted' ? event.tool : type;
    const alike = byName.get(name) ?? [];
    let shape = alike.find((each) => fits(event, each));
    if (!shape) {
      const entries = Object.entries(event).map(([key, value]) => [key, valueInShape(key, value)]);
      shape = { number: shapes.length, fields: Object.fromEntries(entries), size: entries.length };
      shapes.push(shape.fields);
      byName.set(name, [shape, ...alike.slice(0, SHAPES_TRIED - 1)]);
    }
    values.push(shape.number, Math.round(atMs) - lastAtMs);
    lastAtMs = Math.round(atMs);
    if (id !== undefined) values.push(shortId(id));
    if (callId !== undefined) values.push(shortId(callId as string));
    if (type !== 'tokensSpent') continue;
    const { input, output, cacheRead, cacheWrite } = event.tokens;
    values.push(input, output, cacheRead, cacheWrite);
  }
  return JSON.stringify(values);
}

export function unpack(packed: string): OfficeEvent[] {
  const values = JSON.parse(packed);
  const shapes: Fields[] = values[0];
  const events: OfficeEvent[] = [];
  let atMs = 0;
  for (let at = 1; at < values.length; ) {
    const shape = shapes[values[at++]] as Fields;
    atMs += values[at++];
    const event: Fields = { ...shape };
    event.atMs = atMs;
    if (shape.id) event.id = values[at++];
    if (shape.callId) event.callId = values[at++];
    if (shape.tokens) {
      event.tokens = { input: values[at++], output: values[at++], cacheRead: values[at++], cacheWrite: values[at++] };
    }
    events.push(event as OfficeEvent);
  }
  return events;
}
