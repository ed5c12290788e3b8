import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { navWords } from '../../assets/translations/nav.ts';
import { Icon } from '../parts/icon.tsx';
import { drawn } from '../state/office.ts';
import { type PageName, page, showPage } from '../state/page.ts';
import { wordsFrom } from '../state/settings.ts';

const labels = wordsFrom(navWords);
const hasBoard = computed(() => Boolean(drawn.value?.boards));

export function Nav(): JSX.Element {
  const names: PageName[] = ['office', 'replay', 'history', 'changes'];
  if (hasBoard.value) names.push('board');
  names.push('share', 'doctor');
  return (
    <nav class="nav" aria-label={labels.value.label}>
      {names.map((name) => (
        <button key={name} type="button" aria-current={page.value === name && 'page'} onClick={() => showPage(name)}>
          <Icon name={name} />
          {labels.value[name]}
        </button>
      ))}
    </nav>
  );
}
