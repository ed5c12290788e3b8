import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { OfficeEvent } from '../../office/events.ts';
import { writeNumber, writeSigned, writeText } from './bytes.ts';
import {
  FLAGS,
  KEY_BYTES,
  KINDS,
  LATEST_TIME_MS,
  MAX_MESSAGE_BYTES,
  MOST_TOKENS,
  type Note,
  REMEMBERED,
  TOKEN_FIELDS,
} from './protocol.ts';
import { shapeSchema } from './shapes.ts';

/** Nearly all events are of these types, and have the shape of an earlier one. */
const RECURRING: readonly OfficeEvent['type'][] = ['callStarted', 'callEnded', 'acted', 'tokensSpent'];

function keyOf(id: string): Buffer {
  return createHash('sha256').update(id).digest().subarray(0, KEY_BYTES);
}

function whole(value: number, most: number): number {
  return Math.min(Math.max(Math.round(value), 0), most) || 0;
}

const shapes = shapeSchema(
  z.string().transform((id) => keyOf(id).toString('base64url')),
  z.number().transform((atMs) => whole(atMs, LATEST_TIME_MS)),
);

/** A title that was taken away must say so, and JSON would leave it out. */
function keepingCleared(field: string, value: unknown): unknown {
  return value === undefined && (field === 'title' || field === 'chosenTitle') ? '' : value;
}

/** The ids that were sent last. The far end counts back as the near end does. */
class Recent {
  readonly #places = new Map<string, number>();
  #count = 0;

  /** How far back it was sent. Zero for one that is new, and is now the latest. */
  distanceOf(id: string): number {
    const place = this.#places.get(id);
    if (place !== undefined && this.#count - place <= REMEMBERED) return this.#count - place;
    if (this.#places.size >= REMEMBERED) this.#places.clear();
    this.#places.set(id, this.#count++);
    return 0;
  }
}

/** Turns events into messages. It remembers what it has sent, so one encoder serves one link. */
export class Encoder {
  readonly #shapes = new Map<string, number>();
  readonly #agents = new Recent();
  readonly #keys = new Recent();
  #last = { agent: '', atMs: 0 };
  #bytes: number[] = [];
  #messages: Buffer[] = [];

  note(note: Note): void {
    writeNumber(this.#bytes, KINDS.note * FLAGS.all);
    writeText(this.#bytes, JSON.stringify(note));
    this.#endRecord();
  }

  time(nowMs: number, isAnswer: boolean): void {
    writeNumber(this.#bytes, KINDS.time * FLAGS.all + Number(isAnswer));
    writeNumber(this.#bytes, nowMs);
    this.#endRecord();
  }

  /** An event that has no business on a link is left out. */
  event(event: OfficeEvent): void {
    const { id, agent, type } = event;
    const { data } = shapes.safeParse({ ...event, hasId: id !== undefined || undefined });
    const shape = data && JSON.stringify(data, keepingCleared);
    if (!shape || Buffer.byteLength(shape) > MAX_MESSAGE_BYTES / 2) return;

    const bytes = this.#bytes;
    const atMs = whole(event.atMs, LATEST_TIME_MS);
    const isSame = agent === this.#last.agent && atMs === this.#last.atMs;
    // A call's start and end are named after the call, so one key serves both.
    const key = id?.endsWith(`:${type}`) ? id.slice(0, -type.length - 1) : id;
    const keyDistance = key === undefined ? undefined : this.#keys.distanceOf(key);
    this.#writeShape(shape, type, (isSame ? FLAGS.sameAgentAndTime : 0) + (keyDistance === 0 ? FLAGS.newKey : 0));
    if (!isSame) {
      const distance = this.#agents.distanceOf(agent);
      writeNumber(bytes, distance);
      if (distance === 0) bytes.push(...keyOf(agent));
      writeSigned(bytes, atMs - this.#last.atMs);
      this.#last = { agent, atMs };
    }
    if (keyDistance) writeNumber(bytes, keyDistance);
    else if (key !== undefined) bytes.push(...keyOf(key));
    if (type === 'tokensSpent')
      for (const field of TOKEN_FIELDS) writeNumber(bytes, whole(event.tokens[field], MOST_TOKENS));
    this.#endRecord();
  }

  /** All that was said since the last time. */
  take(): Buffer {
    this.#endMessage();
    return Buffer.concat(this.#messages.splice(0));
  }

  #writeShape(shape: string, type: OfficeEvent['type'], flags: number): void {
    const known = this.#shapes.get(shape);
    const keeps = known === undefined && RECURRING.includes(type) && this.#shapes.size < REMEMBERED;
    if (keeps) this.#shapes.set(shape, KINDS.firstKeptShape + this.#shapes.size);
    writeNumber(this.#bytes, (known ?? (keeps ? KINDS.shapeToKeep : KINDS.shapeUsedOnce)) * FLAGS.all + flags);
    if (known === undefined) writeText(this.#bytes, shape);
  }

  #endRecord(): void {
    if (this.#bytes.length > MAX_MESSAGE_BYTES / 4) this.#endMessage();
  }

  #endMessage(): void {
    if (this.#bytes.length === 0) return;
    const length: number[] = [];
    writeNumber(length, this.#bytes.length);
    this.#messages.push(Buffer.from(length), Buffer.from(this.#bytes));
    this.#bytes = [];
  }
}
