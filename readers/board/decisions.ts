import type { ChatLine } from '../../office/board/contract.ts';
import type { Question } from '../../office/board/views.ts';
import { sameName } from '../../office/board/words.ts';
import { ChatFile, type ChatListener } from './chat-file.ts';
import { itemIdOf } from './ids.ts';

export interface Decision extends Omit<Question, 'itemId'> {
  /** As the orchestrator wrote it, so that a number is answered with a number. */
  writtenId: string | number;
  /** Counts how often it was asked. */
  round: number;
}

export const isPending = ({ status }: Pick<Decision, 'status'>): boolean => status === 'pending';

/** As the options spell it. */
export function asOffered<Given extends string | undefined>(given: Given, options: readonly string[]): string | Given {
  return options.find((each) => each === given) ?? options.find((each) => sameName(each, given)) ?? given;
}

function nextState(known: Decision | undefined, line: ChatLine, raw: unknown, atMs: number): Decision | undefined {
  if (!line.decision) return undefined;
  const { id, options, default: recommended, choice, note, status = choice ? 'resolved' : 'pending' } = line.decision;
  // A line that only mentions a decision, to advise on it or to acknowledge its answer, does not ask it again.
  if (known && !line.decision.status && !choice && !options) return undefined;
  const { id: writtenId } = (raw as { decision: { id: string | number } }).decision;
  const first = { id, writtenId, round: 0, options: [], advice: [], tickets: [], agents: [], askedAtMs: atMs };
  const before: Omit<Decision, 'status'> = known ?? first;
  if (status !== 'pending' && known) return { ...known, status, choice, note, answeredAtMs: atMs };

  const isAskedAgain = known && !isPending(known);
  return {
    ...before,
    ...(isAskedAgain && { round: known.round + 1, askedAtMs: atMs, advice: [], answeredAtMs: undefined }),
    status,
    choice,
    note,
    from: line.from ?? before.from,
    to: line.to?.[0] ?? before.to,
    message: line.message ?? before.message,
    options: options ? [...new Set(options)] : before.options,
    recommended: options || recommended ? asOffered(recommended, options ?? before.options) : before.recommended,
    tickets: line.refs?.tickets ?? before.tickets,
    agents: line.refs?.agents ?? before.agents,
  };
}

/** The state of every decision in a board's chat. It skips other lines unparsed, so `status` can afford it. */
export class Decisions implements ChatListener {
  readonly marker = Buffer.from('"decision"');
  readonly folder: string;
  readonly file: ChatFile;
  readonly #byId = new Map<string, Decision>();
  /** Grows with each change. */
  revision = 0;

  constructor(folder: string) {
    this.folder = folder;
    this.file = new ChatFile(folder, this);
  }

  get(id: string): Decision | undefined {
    return this.#byId.get(id.trim());
  }

  /** In the order in which their status last changed. */
  all(): Decision[] {
    return [...this.#byId.values()];
  }

  itemId({ id, round }: Decision): string {
    return itemIdOf(this.folder, 'decision', id, round);
  }

  restart(): void {
    this.#byId.clear();
    this.revision++;
  }

  add(line: ChatLine, { raw, changedAtMs }: { raw: unknown; changedAtMs: number }): void {
    const known = line.decision && this.#byId.get(line.decision.id);
    // A line need not say when it was written. It was there by the file's last change.
    const next = nextState(known, line, raw, Math.min(line.timestamp ?? changedAtMs, Date.now()));
    if (next && next.status !== known?.status) this.#byId.delete(next.id);
    if (next) this.#byId.set(next.id, next);

    const advised = line.advice && this.get(line.advice.decision ?? line.decision?.id ?? '');
    if (advised && line.advice) {
      const advice = { ...line.advice, from: line.advice.from ?? line.from };
      advised.advice = [...advised.advice.filter(({ from }) => from !== advice.from), advice];
    }
    this.revision++;
  }
}
