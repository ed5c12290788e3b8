import type { RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Lens } from '../../api/lens.ts';
import { isLost, lens } from '../state/link.ts';
import { pageVisible } from '../state/office.ts';
import { masked } from '../state/settings.ts';

/** Scrolling past a row reads nothing. */
const SETTLE_MS = 80;

/** Reads content while `frame` is on screen, and forgets it when it is not. A new `subject` reads it again. */
export function usePeek<Peek>(
  frame: RefObject<HTMLElement | null>,
  subject: string,
  read: (lens: Lens) => Promise<Peek>,
): Peek | 'failed' | undefined {
  const [inView, setInView] = useState(false);
  const [peek, setPeek] = useState<Peek | 'failed'>();
  const shown = inView && pageVisible.value && !isLost.value && !masked.value;

  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? false));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    const element = frame.current;
    if (!shown || !element) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const content = await read(lens.value).catch(() => 'failed' as const);
      if (!wanted) return;
      element.style.minHeight = '';
      setPeek(content);
    }, SETTLE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
      // The row keeps its height without its text, so the list does not shift.
      element.style.minHeight = `${element.offsetHeight}px`;
      setPeek(undefined);
    };
  }, [shown, subject]);

  return masked.value ? undefined : peek;
}
