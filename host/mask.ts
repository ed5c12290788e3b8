import type { Snapshot } from '../api/snapshot.ts';
import { createMask } from '../office/mask.ts';

export const HIDDEN = '•••';

/** The one place where a snapshot is masked. Everything that shows one is downstream of it. */
export function createSnapshotMask(): (snapshot: Snapshot) => Snapshot {
  const maskView = createMask();
  return (snapshot) => ({
    ...snapshot,
    ...maskView(snapshot),
    sources: snapshot.sources.map((source) => ({ ...source, folder: HIDDEN })),
    problems: snapshot.problems.map((problem, index) => ({ ...problem, file: `${HIDDEN} ${index + 1}` })),
    storeFault: snapshot.storeFault && { ...snapshot.storeFault, file: HIDDEN },
    masked: true,
  });
}
