import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename } from 'node:path';
import { removeScratchFolders } from '../support/scratch.ts';
import { printRows } from './report.ts';

const BENCHES = {
  status: async () => (await import('./status.ts')).benchStatus(),
  'window-start': async () => (await import('./window-start.ts')).benchWindowStart(),
  notification: async () => (await import('./notification.ts')).benchNotification(),
  // After those above, since it adds sessions to the home that they share.
  delay: async () => (await import('./delay.ts')).benchDelay(),
  'window-cost': async () => (await import('./window-cost.ts')).benchWindowCost(),
  hook: async () => (await import('./hook.ts')).benchHook(),
};

// The rest each export `bench`, from a file named after them.
for (const file of readdirSync(import.meta.dirname).filter((name) => name.endsWith('.bench.ts'))) {
  BENCHES[basename(file, '.bench.ts')] = async () => (await import(`./${file}`)).bench();
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHES);
console.log(`${cpus().length} × ${cpus()[0].model}, ${process.platform}, Node ${process.version}`);
try {
  for (const name of names) {
    if (!BENCHES[name])
      throw new Error(`No benchmark is called ${name}. There are: ${Object.keys(BENCHES).join(', ')}`);
    printRows(await BENCHES[name]());
  }
} finally {
  removeScratchFolders();
}
