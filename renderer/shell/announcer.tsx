import { computed, effect, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { AttentionItem } from '../../office/view-types.ts';
import { newWaits, waitLabel } from '../logic/waits.ts';
import { fitsLens, isLost, received } from '../state/link.ts';
import { words } from '../state/settings.ts';

// Straight from the link, because a hidden page still speaks.
const waits = computed(() => (fitsLens(received.value) ? received.value.attention : undefined));

/** Tells a screen reader of each new wait, once. */
export function Announcer(): JSX.Element {
  const known = useRef<AttentionItem[]>([]);
  const news = useSignal<AttentionItem[]>([]);

  // Not `useSignalEffect`, which asks for an animation frame on every patch.
  useEffect(
    () =>
      effect(() => {
        const current = waits.value;
        if (!current) {
          news.value = [];
          return;
        }
        const lasting = news
          .peek()
          .filter((told) => current.some((item) => item.id === told.id && item.kind === told.kind));
        news.value = [...lasting, ...newWaits(known.current, current)];
        known.current = current;
      }),
    [],
  );

  return (
    <div class="unseen announcer" aria-live="polite">
      {isLost.value && <p>{words.value.banner.lost}</p>}
      {news.value.map((item) => (
        <p key={`${item.id} ${item.kind}`}>{`${item.name}: ${waitLabel(words.value, item)}`}</p>
      ))}
    </div>
  );
}
