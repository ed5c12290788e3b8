import type { HistoryAnswers } from '../../api/history.ts';
import type { Lens } from '../../api/lens.ts';
import { ledgerFolder } from '../sites.ts';
import type { CallContext, Site } from '../source.ts';
import { openedOffice } from './opened-office.ts';

export function historyCalls({ feeds }: CallContext): HistoryAnswers {
  const demoPasts = new WeakMap<Site, Promise<void>>();

  async function storeFor({ demo, mask }: Lens) {
    const { site, sources } = await openedOffice(feeds, demo);
    if (demo && !demoPasts.has(site)) {
      const adding = import('../history.ts').then(({ historySite }) =>
        sources.store.run('addDemoPast', historySite(site)),
      );
      demoPasts.set(site, adding);
    }
    await demoPasts.get(site);
    await sources.replay.flush();
    return { run: sources.store.run, mask, dataFolder: ledgerFolder(site) };
  }

  return {
    async history({ lens, ...input }) {
      const { run, ...view } = await storeFor(lens);
      return run('history', { ...input, ...view });
    },
    async reportCsv({ lens, ...input }) {
      const { run, ...view } = await storeFor(lens);
      return run('reportCsv', { ...input, ...view });
    },
  };
}
