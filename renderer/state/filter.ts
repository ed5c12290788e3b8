import { computed, signal } from '@preact/signals';
import { type Filter, teamsLeftOut } from '../logic/filter.ts';
import { computedSet } from './computed-set.ts';
import { lens } from './link.ts';
import { attention, snoozed, teams } from './office.ts';

const NO_FILTER: Filter = { text: '', project: '' };

export const filter = signal(NO_FILTER);
export const isFiltering = computed(() => filter.value.text !== '' || filter.value.project !== '');

export const leftOut = computedSet(() =>
  isFiltering.value ? teamsLeftOut(filter.value, teams.value, [...attention.value, ...snoozed.value]) : [],
);

export function changeFilter(change: Partial<Filter>): void {
  filter.value = { ...filter.value, ...change };
}

export function clearFilter(): void {
  filter.value = NO_FILTER;
}

/** A filter holds real names, and would match nothing under the mask or in the demo. */
export function clearFilterWithLens(): void {
  lens.subscribe(clearFilter);
}
