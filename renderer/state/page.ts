import { signal } from '@preact/signals';

export type PageName = 'office' | 'replay' | 'history' | 'changes' | 'board' | 'share' | 'doctor';

export const page = signal<PageName>('office');

/** The id of the item that led to the page, for the page to bring into view. */
export const pageSubject = signal<string>();

export function showPage(name: PageName, subject?: string): void {
  pageSubject.value = subject;
  page.value = name;
}
