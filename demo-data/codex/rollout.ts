import type { Random } from '../random.ts';
import type { File, Json, Script } from '../script.ts';

export const MODEL = 'gpt-6.3-astra';

const ID_EPOCH_MS = Date.UTC(2026, 0, 1);

/** A UUIDv7, so that ids sort by time as Codex's do. */
export function timeOrderedId(random: Random, atMs: number): string {
  const time = (ID_EPOCH_MS + atMs).toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${random.uuid().slice(15)}`;
}

/** Rollouts are filed under the local time that the thread began. */
function pathOf(id: string, began: Date): string {
  const local = new Date(began.getTime() - began.getTimezoneOffset() * 60_000).toISOString();
  const day = local.slice(0, 10).replaceAll('-', '/');
  return `.codex/sessions/${day}/rollout-${local.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`;
}

/** The log of one thread. */
export class Rollout {
  readonly id: string;
  turnId = '';
  private readonly file: File;
  private readonly idStem: string;
  private records = 0;
  private ids = 0;

  constructor(
    private readonly script: Script,
    beganAtMs: number,
  ) {
    this.id = timeOrderedId(script.random, beganAtMs);
    this.idStem = script.random.hex(12);
    this.file = (clock) => pathOf(this.id, clock(beganAtMs));
  }

  get isEmpty(): boolean {
    return this.records === 0;
  }

  newId(prefix: string): string {
    return `${prefix}_${this.idStem}${++this.ids}`;
  }

  record(atMs: number, type: string, payload: Json): void {
    const ordinal = this.records++;
    this.script.append(atMs, this.file, (clock) => ({
      timestamp: clock(atMs),
      ordinal,
      type,
      payload: payload(clock),
    }));
  }

  item(atMs: number, item: object): void {
    const { turnId } = this;
    this.record(atMs, 'event_msg', (clock) => ({
      type: 'item_completed',
      thread_id: this.id,
      turn_id: turnId,
      item,
      completed_at_ms: clock(atMs).getTime(),
    }));
  }

  /** The cost of one response of the model. Cached tokens are part of the input. */
  usage(atMs: number): void {
    const { turnId } = this;
    const responseId = this.newId('resp');
    const { input, cacheRead, output } = this.script.spendTokens({ writesCache: false });
    this.record(atMs, 'token_usage_record', () => ({
      thread_id: this.id,
      turn_id: turnId,
      response_id: responseId,
      model: MODEL,
      usage: {
        input_tokens: input + cacheRead,
        cached_input_tokens: cacheRead,
        cache_write_input_tokens: 0,
        output_tokens: output,
        reasoning_output_tokens: 0,
        total_tokens: input + cacheRead + output,
      },
    }));
  }
}
