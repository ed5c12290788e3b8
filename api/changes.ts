import type { AnswersTo, CallTable } from './call-table.ts';

export const CHANGES_CALLS = {} as const satisfies CallTable;

export type ChangesResults = Record<never, never>;

export type ChangesAnswers = AnswersTo<typeof CHANGES_CALLS, ChangesResults>;

/** Its part of every snapshot. */
export type ChangesStatus = Record<never, never>;
