import type { AnswersTo, CallTable } from './call-table.ts';

export const HISTORY_CALLS = {} as const satisfies CallTable;

export type HistoryResults = Record<never, never>;

export type HistoryAnswers = AnswersTo<typeof HISTORY_CALLS, HistoryResults>;
