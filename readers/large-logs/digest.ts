import { closeSync, openSync, statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import type { OfficeEvent } from '../../office/events.ts';
import type { Problem } from '../../office/problem.ts';
import { Thinner } from '../../office/thinner.ts';
import type { KnownFile, Skipped } from '../adapter.ts';
import { attempt } from '../attempt.ts';
import { type Bookmark, FileReader, parseBookmarks } from '../file-reader.ts';
import { thisSystem } from '../liveness/index.ts';
import { Problems } from '../problems.ts';
import { adapterFor, type Root } from '../roots.ts';
import { fingerprintAt } from '../tail.ts';

/** The end of a log is left to the live reader, which looks for drift and for times in the future. */
export const LEFT_UNREAD_BYTES = 1024 * 1024;

/** What stands in for a log up to a bookmark. */
export interface Digest {
  events: OfficeEvent[];
  bookmark?: Bookmark;
  problems: Problem[];
  skipped: Skipped;
}

export function withDescriptor<Result>(path: string, work: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, 'r');
  try {
    return work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Undefined if the text is damaged, or if the log has been rewritten since. */
export function parseDigest(text: string | undefined, path: string): Digest | undefined {
  return attempt(() => {
    const [head = '', events = ''] = text?.split('\n') ?? [];
    const digest = parseBookmarks<Digest & { bookmark: Bookmark }>(head);
    const { offset, fingerprint } = digest.bookmark;
    const fits = withDescriptor(path, (descriptor) => fingerprintAt(descriptor, offset)) === fingerprint;
    return fits ? { ...digest, events: JSON.parse(events) } : undefined;
  });
}

/** Reads a log on from an earlier digest, if that still fits. It takes seconds, so it is for a worker thread. */
export function makeDigest(root: Root, path: string, earlierText: string | undefined): string {
  const known = adapterFor(root, thisSystem()).fileAt(relative(root.folder, path).split(sep)) as KnownFile;
  const { size, mtimeMs: changedAtMs } = statSync(path);
  const file = { path, known, size, changedAtMs, removed: false };
  const earlier = parseDigest(earlierText, path);
  const [problems, thinner] = [new Problems(() => {}), new Thinner()];
  const reader = new FileReader<typeof file>(problems);
  if (earlier?.bookmark) reader.resume(file, earlier.bookmark);
  Object.assign(reader.skipped, earlier?.skipped);
  thinner.add(earlier?.events ?? []);
  for (let isNearEnd = false; !isNearEnd; ) {
    const { events, more } = reader.read(file);
    const { offset = 0, pending = 0 } = reader.bookmarkOf(file) ?? {};
    thinner.add(events);
    isNearEnd = !more || offset - pending >= size - LEFT_UNREAD_BYTES;
  }
  const head = {
    bookmark: reader.bookmarkOf(file),
    problems: [...(earlier?.problems ?? []), ...problems.list()],
    skipped: reader.skipped,
  };
  return `${JSON.stringify(head)}\n${JSON.stringify(thinner.result())}`;
}
