import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeHistory } from '../../demo-data/index.ts';
import { BULLPEN, bullpen } from '../support/built.ts';
import { scratchEnvironment, scratchFolder } from '../support/scratch.ts';
import type { Row } from './report.ts';

const KILLS = 100;
const REPORTS = [['tokens', '--by', 'session'], ['tools'], ['requests'], ['stages']];

async function reportsOf(home) {
  const rows = [];
  for (const args of REPORTS)
    rows.push(...JSON.parse((await bullpen(home, ['report', ...args, '--all', '--json'])).stdout));
  return rows.map((row) => JSON.stringify(row));
}

/** The logs grow by cuts that fall anywhere, and each run that reads them is killed at a random moment. */
export async function bench(): Promise<Row[]> {
  const [whole, home] = [scratchFolder(), scratchFolder()];
  writeHistory(whole, { files: 300, bytes: 150e6, seed: Date.now() });
  const names = readdirSync(whole, { recursive: true }).filter((name) => statSync(join(whole, name)).isFile());
  const files = names.map((name) => ({ path: join(home, name), left: readFileSync(join(whole, name)) }));
  const grow = (file, share) => {
    const length = Math.ceil(file.left.length * share);
    mkdirSync(dirname(file.path), { recursive: true });
    appendFileSync(file.path, file.left.subarray(0, length));
    file.left = file.left.subarray(length);
  };

  let longestMs = 1000;
  for (let kills = 0; kills < KILLS; ) {
    const startMs = performance.now();
    const options = {
      env: scratchEnvironment(home),
      timeout: Math.ceil(100 + Math.random() * longestMs),
      killSignal: 'SIGKILL',
      stdio: 'ignore',
    };
    const exit = once(spawn(process.execPath, [BULLPEN, 'report', 'tools', '--all'], options), 'exit');
    for (const file of files) if (Math.random() < 0.2) grow(file, Math.random() * 0.15);
    if ((await exit)[1] === 'SIGKILL') kills++;
    else longestMs = performance.now() - startMs;
  }
  for (const file of files) grow(file, 1);
  const [undisturbed, disturbed] = [await reportsOf(whole), await reportsOf(home)];
  const missingFrom = (rows, others) => others.filter((row) => !rows.includes(row)).length;
  const value = missingFrom(disturbed, undisturbed) + missingFrom(undisturbed, disturbed);
  const baseline = { what: 'rows of an undisturbed run', value: undisturbed.length };
  return [{ what: `report rows that differ after ${KILLS} kills`, unit: 'rows', value, goal: 0, baseline }];
}
