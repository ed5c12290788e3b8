import type { Snapshot } from '../api/snapshot.ts';
import { createMask } from '../office/mask.ts';

export const HIDDEN = '•••';

function holdsText(value: unknown): boolean {
  return typeof value === 'string' || (value instanceof Object && Object.values(value).some(holdsText));
}

/**
 * The one place where a snapshot is masked. Everything that shows one is downstream of it.
 * Numbers name nobody. A field that holds text is left out until it is listed here.
 */
export function createSnapshotMask(salt?: string): (snapshot: Snapshot) => Snapshot {
  const maskView = createMask(salt);
  return (snapshot) => ({
    ...(Object.fromEntries(Object.entries(snapshot).filter(([, value]) => !holdsText(value))) as Snapshot),
    ...maskView(snapshot),
    sources: snapshot.sources.map((source) => ({ ...source, folder: HIDDEN })),
    problems: snapshot.problems.map((problem, index) => ({ ...problem, file: `${HIDDEN} ${index + 1}` })),
    storeFault: snapshot.storeFault && { ...snapshot.storeFault, file: HIDDEN },
    drift: snapshot.drift,
    masked: true,
  });
}
