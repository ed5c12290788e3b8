import type { AnswersTo, CallTable } from './call-table.ts';

export const BOARD_CALLS = {} as const satisfies CallTable;

export type BoardResults = Record<never, never>;

export type BoardAnswers = AnswersTo<typeof BOARD_CALLS, BoardResults>;

/** Its part of every snapshot. */
export type BoardStatus = { boards?: number };
