import type { AnswersTo, CallTable } from './call-table.ts';

export const REPLAY_CALLS = {} as const satisfies CallTable;

export type ReplayResults = Record<never, never>;

export type ReplayAnswers = AnswersTo<typeof REPLAY_CALLS, ReplayResults>;

/** Its part of every snapshot. */
export type ReplayStatus = Record<never, never>;
