import type { ChatLine } from '../../office/board/contract.ts';
import type { ChatFilter, ChatPage } from '../../office/board/views.ts';
import { sameName } from '../../office/board/words.ts';
import { ChatFile, type ChatListener } from './chat-file.ts';

/** Past this many, the oldest fifth is let go. A browser cannot scroll through many more. */
const MAX_MESSAGES = 250_000;
const MAX_NAMES = 200;

let lastEpoch = 0;

function matcher({ speaker, channel, text }: ChatFilter): (line: ChatLine) => boolean {
  const wanted = text?.trim().toLowerCase();
  const has = (value: string | undefined): boolean => Boolean(wanted && value?.toLowerCase().includes(wanted));
  return ({ from, message, decision, refs, channel: postedIn }) =>
    (speaker === undefined || sameName(from, speaker)) &&
    (channel === undefined || postedIn === channel) &&
    (!wanted || has(message) || has(decision?.id) || has(decision?.note) || Boolean(refs?.tickets?.some(has)));
}

/** A board's whole chat, in memory while a page looks at it. */
export class Messages implements ChatListener {
  readonly file: ChatFile;
  all: ChatLine[] = [];
  #epoch = ++lastEpoch;
  readonly #speakers = new Map<string, string>();
  readonly #channels = new Set<string>();
  /** The last filter's result, so that scrolling and new lines cost no second search. */
  #search: { key: string; searched: number; found: ChatLine[] } | undefined;

  constructor(folder: string) {
    this.file = new ChatFile(folder, this);
  }

  restart(): void {
    this.#keep([]);
    this.#speakers.clear();
    this.#channels.clear();
  }

  add(line: ChatLine): void {
    const { from, channel } = line;
    if (this.all.push(line) > MAX_MESSAGES) this.#keep(this.all.slice(MAX_MESSAGES / 5));
    if (from && this.#speakers.size < MAX_NAMES) this.#speakers.set(from.toLowerCase(), from);
    if (channel && this.#channels.size < MAX_NAMES) this.#channels.add(channel);
  }

  /** With no `start`, the last page. */
  page(filter: ChatFilter, count: number, start?: number): ChatPage {
    const key = JSON.stringify(filter);
    if (this.#search?.key !== key) this.#search = { key, searched: 0, found: [] };
    const { found, searched } = this.#search;
    const fits = matcher(filter);
    for (const line of this.all.slice(searched)) if (fits(line)) found.push(line);
    this.#search.searched = this.all.length;
    const from = start ?? Math.max(0, found.length - count);
    return {
      epoch: this.#epoch,
      total: found.length,
      start: from,
      messages: found.slice(from, from + count),
      speakers: [...this.#speakers.values()].sort(),
      channels: [...this.#channels].sort(),
    };
  }

  #keep(lines: ChatLine[]): void {
    this.all = lines;
    this.#search = undefined;
    this.#epoch = ++lastEpoch;
  }
}
