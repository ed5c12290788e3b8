// npm run fuzz -- [records] [first seed]
import { Worker } from 'node:worker_threads';
import { removeScratchFolders } from '../support/scratch.ts';
import { fuzzRound } from './round.ts';

const HANG_MS = 60_000;
const [wanted = 100_000, firstSeed = Date.now()] = process.argv.slice(2).map(Number);

// A hang stops this thread's timers, so another thread keeps the time.
const watchdog = new Worker(
  `let timer;
  require('node:worker_threads').parentPort.on('message', (seed) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      require('node:fs').writeSync(2, 'Seed ' + seed + ' hangs.\\n');
      process.kill(process.pid, 'SIGKILL');
    }, ${HANG_MS});
  });`,
  { eval: true, execArgv: [] },
);

let [seed, mutated, failures, slowestMs] = [firstSeed, 0, 0, 0];
for (; mutated < wanted && failures < 10; seed++) {
  watchdog.postMessage(seed);
  const startMs = performance.now();
  try {
    mutated += await fuzzRound(seed);
  } catch (error) {
    failures++;
    console.error(`Seed ${seed}: ${error.stack.slice(0, 1000)}`);
  }
  slowestMs = Math.max(slowestMs, performance.now() - startMs);
}
removeScratchFolders();
console.log(`${mutated} changed records in ${seed - firstSeed} rounds from seed ${firstSeed}: ${failures} failed.`);
console.log(`The slowest round took ${Math.round(slowestMs)} ms.`);
process.exit(failures > 0 ? 1 : 0);
