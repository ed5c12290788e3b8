import { REPLAY_JOBS } from './replay-jobs.ts';
import { forget } from './store/forget.ts';
import type { Store } from './store/sql.ts';
import { HISTORY_JOBS } from './wiring/history-jobs.ts';

/** What a page can have done with the store, in a worker thread. Plain data goes in and comes out. */
export const JOBS = {
  ...REPLAY_JOBS,
  ...HISTORY_JOBS,
  forget: (store: Store, { project }: { project?: string }) => forget(store, project, Date.now()),
};

export type Jobs = typeof JOBS;
