import { useEffect, useState } from 'preact/hooks';
import type { Lens } from '../../api/lens.ts';
import { RETRY_MS } from '../bridge.ts';
import { lens } from '../state/link.ts';
import { pageVisible } from '../state/office.ts';

const PACE_MS = 150;

/**
 * Keeps asking while the page is seen. The host holds each call until there is news.
 * An answer from before the mask went on is never returned. A new `subject` asks again at once.
 */
export function usePolled<Result extends { revision: number }>(
  ask: (input: { lens: Lens; seen?: number }) => Promise<Result>,
  subject?: string,
): { result?: Result; failed?: boolean } {
  const through = lens.value;
  const [answer, setAnswer] = useState<{ through: Lens; result?: Result; failed?: boolean }>();

  useEffect(() => {
    if (!pageVisible.value) return;
    let isWanted = true;
    let timer: number | undefined;
    const poll = async (seen?: number): Promise<void> => {
      const result = await ask({ lens: through, seen }).catch(() => undefined);
      if (!isWanted) return;
      setAnswer({ through, result, failed: !result });
      timer = window.setTimeout(poll, result ? PACE_MS : RETRY_MS, result?.revision);
    };
    void poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [through, pageVisible.value, subject]);

  return answer?.through === through ? answer : {};
}
