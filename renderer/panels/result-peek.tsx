import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { bridge } from '../bridge.ts';
import { isLost, lens } from '../state/link.ts';
import { pageVisible } from '../state/office.ts';
import { words } from '../state/settings.ts';

/** Scrolling past a row reads nothing. */
const SETTLE_MS = 80;

type Peek = { text: string } | { missing: 'noResult' | 'peekFailed' };

/** A request's result, read from its log while the row is on screen and forgotten when it is not. */
export function ResultPeek({ requestId }: { requestId: string }): JSX.Element {
  const line = useRef<HTMLParagraphElement>(null);
  const [inView, setInView] = useState(false);
  const [peek, setPeek] = useState<Peek>();
  const shown = inView && pageVisible.value && !isLost.value;

  useEffect(() => {
    const element = line.current;
    if (!element) return;
    const observer = new IntersectionObserver((entries) => {
      const entry = entries.at(-1);
      // The row keeps its height without its text, so the list does not shift.
      if (entry?.boundingClientRect.height) element.style.minHeight = `${entry.boundingClientRect.height}px`;
      setInView(entry?.isIntersecting ?? false);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (!shown) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const read = await bridge.call('peekResult', { lens: lens.value, requestId }).then(
        (text): Peek => (text ? { text } : { missing: 'noResult' }),
        (): Peek => ({ missing: 'peekFailed' }),
      );
      if (wanted) setPeek(read);
    }, SETTLE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
      setPeek(undefined);
    };
  }, [shown, requestId]);

  return (
    <p class="peek indent" ref={line}>
      {peek && ('text' in peek ? peek.text : <small>{words.value.board[peek.missing]}</small>)}
    </p>
  );
}
