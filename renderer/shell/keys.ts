import { type Shortcut, shortcutOf } from '../logic/shortcuts.ts';
import { goToMostUrgent, outcome } from '../state/actions.ts';
import { clearFilter, isFiltering } from '../state/filter.ts';
import { attention } from '../state/office.ts';
import { page } from '../state/page.ts';
import { goBack, openPanel, place, revealNext, select, togglePanel } from '../state/selection.ts';
import { toggleMask } from '../state/settings.ts';
import { moveBetweenRows, sideScroller } from './focus.ts';

const ACTIONS: Record<Shortcut, () => void> = {
  mask: toggleMask,
  next: () => revealNext(attention.value),
  go: goToMostUrgent,
  board: () => togglePanel('board'),
  legend: () => togglePanel('legend'),
  filter() {
    if (openPanel.value !== 'board') select(undefined);
    requestAnimationFrame(() => document.querySelector<HTMLElement>('.filter input')?.focus());
  },
  back() {
    if (outcome.value) outcome.value = undefined;
    else if (place.value === 'overview') clearFilter();
    else goBack();
  },
};

function maskFromAnyPage(event: KeyboardEvent): void {
  const typing = (event.target as Element).matches(
    'textarea, select, input:not([type=range], [type=checkbox], [type=radio])',
  );
  if (!typing && shortcutOf(event) === 'mask') toggleMask();
}

export function listenForShortcuts(): void {
  document.addEventListener('keydown', (event) => {
    // Another page has keys and fields of its own.
    if (page.value !== 'office') return maskFromAnyPage(event);
    moveBetweenRows(event);
    const shortcut = shortcutOf(event);
    const typing = event.target instanceof HTMLInputElement && event.target.type === 'search';
    if (!shortcut || (typing && (shortcut !== 'back' || event.isComposing))) return;
    event.preventDefault();
    if (typing && isFiltering.value) clearFilter();
    else if (typing && place.value === 'overview') sideScroller()?.focus();
    else ACTIONS[shortcut]();
  });
}
