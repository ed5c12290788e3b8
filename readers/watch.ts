import { resolve } from 'node:path';
import { watch } from 'chokidar';

/** A folder is announced just before it is watched, so it is listed once more after this long. */
const WATCH_STARTS_WITHIN_MS = 25;

export interface FolderWatcher {
  add(folder: string): void;
  remove(folder: string): void;
  close(): Promise<void>;
}

interface Options {
  isWanted(folder: string): boolean;
  onChange(path: string): void;
  /** Changes made before this may have been missed. */
  onReady(): void;
  onError(error: unknown): void;
}

/** Watches folders only, which reports their files too at a fraction of the cost. The root need not exist yet. */
export function watchFolders(root: string, { isWanted, onChange, onReady, onError }: Options): FolderWatcher {
  const watcher = watch(root, {
    backend: 'native',
    ignoreInitial: true,
    atomic: false,
    ignored: (path, stats) => stats?.isFile() || !isWanted(resolve(path)),
  });
  const announce = (folder: string): void => {
    onChange(resolve(folder));
    setTimeout(() => onChange(resolve(folder)), WATCH_STARTS_WITHIN_MS).unref();
  };
  // `change` drops appends that follow each other within 50 ms. `raw` sees them all.
  watcher.on('raw', (_event, name, details) => {
    const { watchedPath } = details as { watchedPath?: string };
    if (watchedPath) onChange(resolve(watchedPath, name ?? ''));
  });
  watcher.on('addDir', announce).on('unlinkDir', announce).on('ready', onReady).on('error', onError);
  return {
    add(folder) {
      watcher.add(folder);
      announce(folder);
    },
    remove: (folder) => void watcher.unwatch(folder),
    close: () => watcher.close(),
  };
}
