import { setTimeout as sleep } from 'node:timers/promises';
import { ELECTRON_MAIN } from '../support/built.ts';
import { scratchFolder } from '../support/scratch.ts';
import { percentile, type Row } from './report.ts';
import { CROWD, largeHome } from './support.ts';
import { withWindow } from './window-cost.ts';

const RUNS = 7;

/** Resolves with the time of the first frame after `isReady` holds. */
const firstFrameWhen = (isReady) => `new Promise((resolve) => {
  const check = () => requestAnimationFrame(${isReady} ? () => resolve(Date.now()) : check);
  check();
})`;

const POPULATED = `document.querySelector('.scene canvas') && document.querySelectorAll('.sign').length >= ${CROWD.teams}`;

async function startMs(home, main, isReady) {
  await sleep(500);
  const spawnedAtMs = Date.now();
  return (await withWindow(home, main, ({ ask }) => ask('evaluate', firstFrameWhen(isReady)))) - spawnedAtMs;
}

export async function benchWindowStart(): Promise<Row[]> {
  const [empty, app] = [[], []];
  const homes = [scratchFolder(), largeHome()];
  for (let run = 0; run < RUNS; run++) {
    empty.push(await startMs(homes[0], undefined, 'true'));
    app.push(await startMs(homes[1], ELECTRON_MAIN, POPULATED));
  }
  const baseline = { what: 'empty window', value: percentile(empty, 0.5) };
  const what = 'Start to populated window, 1 GB home';
  return [{ what, unit: 'ms', value: percentile(app, 0.5), goal: baseline.value + 700, baseline }];
}
