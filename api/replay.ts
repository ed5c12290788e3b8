import type { Period } from '../office/replay-types.ts';
import type { AnswersTo, CallTable } from './call-table.ts';

export const REPLAY_CALLS = {} as const satisfies CallTable;

export type ReplayResults = Record<never, never>;

export type ReplayAnswers = AnswersTo<typeof REPLAY_CALLS, ReplayResults>;

/** Its part of every snapshot. */
export interface ReplayStatus {
  /** The latest absence that was long enough to be summed up. */
  lastAbsence?: Period;
}
