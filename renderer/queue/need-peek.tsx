import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AttentionItem } from '../../office/view-types.ts';
import { bridge } from '../bridge.ts';
import { waitDetail } from '../logic/waits.ts';
import { usePeek } from '../parts/use-peek.ts';
import { hookStatus, readHookStatus } from '../state/hooks.ts';
import { showPanel } from '../state/selection.ts';
import { words } from '../state/settings.ts';

function HooksOffer({ cli }: { cli: string | undefined }): JSX.Element {
  const { queue } = words.value;
  useEffect(() => void readHookStatus(), []);
  const offered = hookStatus.value?.every((hook) => hook.cli !== cli || hook.state !== 'installed');
  return (
    <p class="need-lack">
      <small>{queue.notInLog}</small>{' '}
      {offered && (
        <button type="button" class="link" onClick={() => showPanel('hooks')}>
          {queue.offerHooks}
        </button>
      )}
    </p>
  );
}

/** What an item wants, above the command or question that it waits on, or the end of its result. */
export function NeedPeek({ item, cli }: { item: AttentionItem; cli: string | undefined }): JSX.Element {
  const { queue } = words.value;
  const frame = useRef<HTMLDivElement>(null);
  const quote = useRef<HTMLParagraphElement>(null);
  const [expanded, setExpanded] = useState(false);
  const [isLong, setIsLong] = useState(false);
  // The log can gain the call a moment after the wait starts.
  const subject = `${item.id} ${item.agentId} ${item.tool}`;
  const read = usePeek(frame, subject, (lens) => bridge.call('peekItem', { lens, itemId: item.id }));
  const { text, hooksWouldHelp } = (read !== 'failed' && read) || {};

  useLayoutEffect(() => {
    const [inner, outer] = [quote.current, quote.current?.parentElement];
    if (!inner || !outer || expanded) return;
    const observer = new ResizeObserver(() => setIsLong(inner.offsetHeight > outer.offsetHeight + 1));
    observer.observe(inner);
    return () => observer.disconnect();
  }, [text, expanded]);

  return (
    <div class="need-peek" ref={frame}>
      <div class="line">
        <small class="fill">
          {waitDetail(words.value, item)}
          {item.tool && (
            <>
              {' · '}
              <b>{item.tool}</b>
            </>
          )}
        </small>{' '}
        {text && isLong && (
          <button type="button" class="link" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
            {expanded ? queue.showLess : queue.showAll}
          </button>
        )}
      </div>
      {text && (
        <div class="quote" data-wants={item.wants}>
          <div data-expanded={expanded} data-cut={isLong && !expanded}>
            <p ref={quote}>{text}</p>
          </div>
        </div>
      )}
      {hooksWouldHelp && <HooksOffer cli={cli} />}
      {read === 'failed' && <small>{queue.peekFailed}</small>}
    </div>
  );
}
