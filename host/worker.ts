import { parentPort } from 'node:worker_threads';
import { renewDigest } from './digests.ts';
import { catchUp, type HistorySite, type Progress, useStore } from './history.ts';
import type { Jobs } from './jobs.ts';
import { checkStore } from './store/check.ts';
import type { StoreError } from './store/faults.ts';
import { Indexer } from './store/indexer.ts';
import { openStore } from './store/open.ts';
import type { Batch } from './store/unread.ts';
import type { Reply, Request } from './threads.ts';

type Tell = (progress: Progress) => void;

let indexer: Indexer | undefined;

const TASKS = {
  index({ storeFile, batch }: { storeFile: string; batch: Batch }, _tell: Tell) {
    indexer ??= new Indexer(openStore(storeFile));
    return indexer.index(batch);
  },

  digest: (log: Parameters<typeof renewDigest>[0], _tell: Tell) => renewDigest(log),

  checkStore: (file: string, _tell: Tell) => checkStore(file),

  catchUp: (site: HistorySite, tell: Tell) => useStore(site.storeFile, (store) => catchUp(store, site, tell), tell),

  async job({ storeFile, name, input }: { storeFile: string; name: keyof Jobs; input: unknown }, tell: Tell) {
    const { JOBS } = await import('./jobs.ts');
    return useStore(storeFile, (store): unknown => JOBS[name](store, input as never), tell);
  },
};

export type Tasks = typeof TASKS;

parentPort?.on('message', async ({ id, task, input }: Request) => {
  const reply = (body: Reply): void => parentPort?.postMessage(body);
  try {
    reply({ id, result: await TASKS[task](input as never, (news) => reply({ id, news })) });
  } catch (error) {
    const { message, code, fault } = error as StoreError & { code?: string };
    reply({ id, error: { message, code, fault } });
  }
});
