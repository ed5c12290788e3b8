import type { AnswersTo, CallTable } from './call-table.ts';

export const SHARE_CALLS = {} as const satisfies CallTable;

export type ShareResults = Record<never, never>;

export type ShareAnswers = AnswersTo<typeof SHARE_CALLS, ShareResults>;
