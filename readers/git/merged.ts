import { type Commit, type FileChange, fileChanges, patches } from './diffs.ts';
import type { Main, Ref } from './listing.ts';
import { git, linesOf, REFLOG } from './run.ts';

/** How many of the main branch's commits are searched for a copy of a branch's work. */
const MAX_SEARCHED = 2000;

/** Reflog entries that made a commit. A rebase that ends on its new base made none. */
const MADE_A_COMMIT = /^\w+ (commit|cherry-pick|revert|am)\b|: Merge made by |^(\w+) .*\(finish\): .* onto (?!\2)/;

function isOnFirstParentLine(tip: string, main: Main, newer: Commit[]): boolean {
  const firstParents = new Map(newer.map(({ id, parents }) => [id, parents[0]]));
  return main.tips.some((start) => {
    let id: string | undefined = start;
    while (id && id !== tip) id = firstParents.get(id);
    return id === tip;
  });
}

/** A branch with no commits of its own was either merged, or has not begun. Its reflog tells which. */
export async function mergedWholeAtMs(
  folder: string,
  ref: Ref,
  main: Main,
  newer: Commit[],
): Promise<number | undefined> {
  const { name, tip, tipAtMs } = ref;
  const entries = linesOf(await git(folder, [...REFLOG, '--format=%H %gs', `refs/heads/${name}`, '--']));
  const atMs = newer.findLast(({ parents }) => parents.indexOf(tip) > 0)?.atMs ?? tipAtMs;

  const [lastMade] = entries.find((entry) => MADE_A_COMMIT.test(entry))?.split(' ') ?? [];
  if (lastMade) {
    const isDropped = await git(folder, ['rev-list', '--max-count=1', lastMade, '--not', ...main.tips, '--']);
    return isDropped ? undefined : atMs;
  }
  // The work can also have been done elsewhere, and fetched.
  const cutFrom = / branch: Created from (.+)/.exec(entries.at(-1) ?? '')?.[1];
  const isJustCut = cutFrom && !cutFrom.endsWith(`/${name}`);
  return isJustCut || isOnFirstParentLine(tip, main, newer) ? undefined : atMs;
}

interface Work {
  /** The tip, and where it left the main branch. */
  span: string;
  own: Commit[];
  changes: FileChange[];
}

/** The commits that made the same edits to these files as the branch, in one go or one by one. */
async function sameEdits(
  folder: string,
  { span, own }: Work,
  files: string[],
  candidates: string[],
): Promise<string[] | undefined> {
  const [onMain, whole] = await Promise.all([patches(folder, candidates, files), patches(folder, [span], files)]);
  const madeBy = new Map(onMain.map(({ edit, commit }) => [edit, commit]));
  const unmatched = new Set(whole.filter(({ edit }) => !madeBy.has(edit)).map(({ file }) => file));
  // What a merge edits by itself is in no patch, so the steps would not be the whole work.
  if (unmatched.size > 0 && own.some(({ parents }) => parents.length > 1)) return undefined;
  const ownIds = own.map(({ id }) => id);
  const steps = unmatched.size > 0 ? await patches(folder, ownIds, files) : [];
  const needed = [
    ...whole.filter(({ file }) => !unmatched.has(file)),
    ...steps.filter(({ file }) => unmatched.has(file)),
  ];
  const commits = needed.map(({ edit }) => madeBy.get(edit));
  return commits.length > 0 && commits.every((commit) => commit !== undefined) ? commits : undefined;
}

/** When a squash or a rebase brought all of a branch's work to the main branch. No trial merge: that writes objects. */
export async function copiedAtMs(folder: string, ref: Ref, work: Work, newer: Commit[]): Promise<number | undefined> {
  const { own, changes } = work;
  if (changes.length === 0) {
    // The main branch was merged back after the squash.
    const merges = own.filter(({ parents }) => parents.length > 1);
    return merges.length > 0 && merges.length < own.length ? ref.tipAtMs : undefined;
  }
  const likely = newer.length > MAX_SEARCHED ? newer.filter(({ atMs }) => atMs >= ref.tipAtMs) : newer;
  const times = new Map(likely.slice(-MAX_SEARCHED).map(({ id, atMs }) => [id, atMs]));
  if (times.size === 0) return undefined;

  const files = changes.map(({ file }) => file);
  const onMain = await fileChanges(folder, [...times.keys()], files);
  const touched = new Set(onMain.map(({ file }) => file));
  if (!files.every((file) => touched.has(file))) return undefined;

  const keyOf = ({ becomes, file }: FileChange): string => `${becomes} ${file}`;
  const madeBy = new Map(onMain.map((change) => [keyOf(change), change.commit]));
  const differing = new Set(changes.filter((change) => !madeBy.has(keyOf(change))).map(({ file }) => file));
  const candidates = new Set(onMain.filter(({ file }) => differing.has(file)).map(({ commit }) => commit));
  // A partial clone may lack the content to compare, and then the branch is not known to be merged.
  const edited =
    differing.size > 0 ? await sameEdits(folder, work, [...differing], [...candidates]).catch(() => undefined) : [];
  if (!edited) return undefined;
  const commits = new Set([...edited, ...changes.flatMap((change) => madeBy.get(keyOf(change)) ?? [])]);
  return Math.max(...[...commits].map((commit) => times.get(commit) ?? 0));
}
