import type { AnswersTo, CallTable } from './call-table.ts';

export const REMOTE_CALLS = {} as const satisfies CallTable;

export type RemoteResults = Record<never, never>;

export type RemoteAnswers = AnswersTo<typeof REMOTE_CALLS, RemoteResults>;

/** Its part of every snapshot. */
export type RemoteStatus = Record<never, never>;
