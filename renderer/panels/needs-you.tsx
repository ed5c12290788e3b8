import { computed, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { unfolded } from '../logic/waits.ts';
import { Section } from '../parts/panel.tsx';
import { attention, teams } from '../state/office.ts';
import { selected } from '../state/selection.ts';
import { words } from '../state/settings.ts';
import { NeedCard } from './need-card.tsx';

const CARDS_BEFORE_FOLDING = 4;

const showAll = signal(false);
const aboveDetails = computed(() => selected.value !== undefined);
const roomy = computed(() => !aboveDetails.value && attention.value.length <= 2 && teams.value.length <= 5);

export function NeedsYou(): JSX.Element | null {
  const { overview, format } = words.value;
  const all = attention.value;
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
  }, [selected.value]);
  if (all.length === 0) return null;
  const few = unfolded(all, CARDS_BEFORE_FOLDING);
  const toggle = (): void => {
    showAll.value = !showAll.value;
  };

  return (
    <Section class="needs" level={2} title={overview.needsYou} note={format.number(all.length)}>
      <ul ref={list} data-capped={aboveDetails.value}>
        {(showAll.value ? all : few).map((item) => (
          <NeedCard key={item.id} item={item} roomy={roomy.value} />
        ))}
        {few.length < all.length && (
          <li>
            <button type="button" class="link" aria-expanded={showAll.value} onClick={toggle}>
              {showAll.value ? overview.showFewer : overview.showMore(all.length - few.length)}
            </button>
          </li>
        )}
      </ul>
    </Section>
  );
}
