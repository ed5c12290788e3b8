import type { AnswersTo, CallTable } from './call-table.ts';

export const RUNS_CALLS = {} as const satisfies CallTable;

export type RunsResults = Record<never, never>;

export type RunsAnswers = AnswersTo<typeof RUNS_CALLS, RunsResults>;

/** Its part of every snapshot. */
export type RunsStatus = Record<never, never>;
