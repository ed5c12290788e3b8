import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { hash } from '../office/hash.ts';
import { version } from '../package.json';
import { attempt } from '../readers/attempt.ts';
import { makeDigest } from '../readers/large-logs/digest.ts';
import type { Digests } from '../readers/large-logs/shortcuts.ts';
import type { Root } from '../readers/roots.ts';
import { Thread } from './threads.ts';

/** Digests are a cache of what large logs add up to, and can be deleted at any time. */
export const DIGESTS_FOLDER = 'digests';
const KEPT_FOR_MS = 7 * 86_400_000;

function read(file: string): string | undefined {
  return attempt(() => readFileSync(file, 'utf8'));
}

/** For a worker thread. A digest that cannot be saved still serves this once. */
export function renewDigest({ root, path, file }: { root: Root; path: string; file: string }): string {
  const text = makeDigest(root, path, read(file));
  attempt(() => {
    const folder = dirname(file);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(file, text, { mode: 0o600 });
    const others = readdirSync(folder).map((name) => join(folder, name));
    for (const other of others) if (statSync(other).mtimeMs < Date.now() - KEPT_FOR_MS) rmSync(other);
  });
  return text;
}

const thread = new Thread();

export function digestsOf(root: Root, dataFolder: string): Digests {
  // Another version's translators may keep another state.
  const fileOf = (path: string): string =>
    join(dataFolder, DIGESTS_FOLDER, `${version}-${hash(path).toString(36)}.jsonl`);
  return {
    saved: (path) => read(fileOf(path)),
    make: (path) =>
      thread.run('digest', { root, path, file: fileOf(path) }).finally(() => thread.isIdle && thread.stop()),
  };
}
