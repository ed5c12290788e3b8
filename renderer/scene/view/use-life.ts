import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Snapshot } from '../../../api/snapshot.ts';
import type { Viewport } from '../floor/fit.ts';
import { advance, type Life, nextChangeMs } from '../life/life.ts';
import type { ReplayTime } from '../stage-props.ts';

/** Advances the scene with each snapshot, and when it is due to change by itself. */
export function useLife(snapshot: Snapshot, viewport: Viewport, animated: boolean, replay?: ReplayTime): Life {
  const latest = useRef<Life | undefined>(undefined);
  const [wakings, setWakings] = useState(0);
  const life = useMemo(
    () =>
      advance(latest.current, {
        snapshot,
        viewport,
        animated,
        nowMs: performance.now(),
        wallMs: replay?.atMs ?? Date.now(),
        seeks: replay?.seeks,
      }),
    [snapshot, viewport, animated, wakings],
  );
  latest.current = life;
  const dueMs = nextChangeMs(life);
  useEffect(() => {
    if (dueMs === undefined) return;
    const timer = setTimeout(() => setWakings(wakings + 1), dueMs - performance.now() + 1);
    return () => clearTimeout(timer);
  }, [dueMs, wakings]);
  return life;
}
