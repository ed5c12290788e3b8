import { dirname, relative, sep } from 'node:path';
import { watchFolders } from '../watch.ts';
import { isWithin } from './locate.ts';
import type { RepositoryReader } from './reader.ts';

/** Paths are relative to the git folder. Objects and logs change only along with these. */
const WATCHED_FOLDERS = /^(|refs|refs\/(heads|remotes)(\/.*)?|reftable|worktrees(\/[^/]+(\/reftable)?)?)$/s;
const NO_NEWS = /\.lock$|(^|\/)(FETCH_HEAD|ORIG_HEAD|COMMIT_EDITMSG|objects|logs|gc\.\w+)$/;

export interface RepositoryWatcher {
  /** Follows the worktrees that the reader has listed since. */
  update(): void;
  close(): Promise<void>;
}

/** Watches the refs, each index, and the top of each worktree. Watching every folder of one would cost too much. */
export function watchRepository(reader: RepositoryReader, onChange: () => void): RepositoryWatcher {
  const { gitFolder } = reader.place;
  const inGit = (path: string): string => relative(gitFolder, path).replaceAll(sep, '/');
  let tops = new Set<string>();

  function note(path: string): void {
    if (!isWithin(path, gitFolder)) {
      reader.filesChanged(dirname(path));
      if (tops.has(path) || path.endsWith(`${sep}.git`)) reader.refsChanged();
    } else if (NO_NEWS.test(inGit(path))) return;
    else if (path.endsWith(`${sep}index`) && !inGit(path).startsWith('refs/')) {
      reader.filesChanged(reader.worktrees.find((worktree) => worktree.gitFolder === dirname(path))?.folder);
    } else reader.refsChanged();
    onChange();
  }

  const watcher = watchFolders(gitFolder, {
    isWanted: (folder) => tops.has(folder) || (isWithin(folder, gitFolder) && WATCHED_FOLDERS.test(inGit(folder))),
    onChange: note,
    onReady: () => note(gitFolder),
    // Opening the page reads everything again, watched or not.
    onError: () => {},
  });

  return {
    update() {
      const earlier = tops;
      tops = new Set(reader.worktrees.filter((each) => each.gitFolder && !each.isMain).map(({ folder }) => folder));
      for (const folder of earlier) if (!tops.has(folder)) watcher.remove(folder);
      for (const folder of tops) if (!earlier.has(folder)) watcher.add(folder);
    },
    close: watcher.close,
  };
}
