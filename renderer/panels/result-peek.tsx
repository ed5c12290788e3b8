import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { bridge } from '../bridge.ts';
import { usePeek } from '../parts/use-peek.ts';
import { words } from '../state/settings.ts';

/** The first sentence of a request's result. */
export function ResultPeek({ requestId }: { requestId: string }): JSX.Element {
  const { board } = words.value;
  const line = useRef<HTMLParagraphElement>(null);
  const peek = usePeek(line, requestId, async (lens) => ({
    text: await bridge.call('peekResult', { lens, requestId }),
  }));
  return (
    <p class="peek indent" ref={line}>
      {peek === 'failed' ? <small>{board.peekFailed}</small> : peek && (peek.text || <small>{board.noResult}</small>)}
    </p>
  );
}
