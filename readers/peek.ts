import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Adapter } from './adapter.ts';
import { parseJsonBytes } from './fields.ts';
import type { IndexedFile } from './file-index.ts';
import { Tail } from './tail.ts';

/** Reads a reply from a session's logs. Only lines that hold the key are decoded, and nothing is kept. */
export async function findReply(
  files: Iterable<IndexedFile>,
  key: string,
  adapter: Adapter,
): Promise<string | undefined> {
  // The lead's log lies above its members'.
  for (const { path, known } of [...files].sort((a, b) => a.path.length - b.path.length)) {
    if (known.kind !== 'log') continue;
    let reply: string | undefined;
    const tail = new Tail(path, !!known.compressed, () => (bytes) => {
      if (bytes?.includes(key)) reply = adapter.replyIn(parseJsonBytes(bytes), key) ?? reply;
    });
    try {
      while (tail.read()) await yieldToOthers();
    } catch {
      // The file's fault is reported where it is followed. Here it only means that there is no peek.
    }
    if (reply) return reply;
  }
  return undefined;
}
