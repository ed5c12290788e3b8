import type { Snapshot } from '../../api/snapshot.ts';
import { createHost } from '../../host/index.ts';
import { createProblemReporter, statusJson } from '../output.ts';
import { exitOnSignals } from '../signals.ts';
import { statusText } from '../status-text.ts';

const CLEAR_SCREEN = '\x1b[H\x1b[2J';
const AGES_REFRESH_MS = 1000;

export function watch(homes: string[], json: boolean): void {
  const { stdout } = process;
  const redraws = !json && stdout.isTTY;
  const reportProblems = createProblemReporter();
  let latest: Snapshot | undefined;
  let printed = '';

  const print = (): void => {
    // A reader that has fallen behind gets the newest state when it catches up.
    if (!latest || stdout.writableNeedDrain) return;
    const text = json ? statusJson(latest) : statusText(latest, Date.now());
    if (text === printed) return;
    printed = text;
    stdout.write(redraws ? `${CLEAR_SCREEN}${text}\n` : json ? `${text}\n` : `${text}\n\n`);
    (redraws ? createProblemReporter() : reportProblems)(latest);
  };

  createHost({ homes }).watch({ mask: false }, (snapshot) => {
    if (!snapshot.loading) latest = snapshot;
    print();
  });
  stdout.on('drain', print);
  if (redraws) setInterval(print, AGES_REFRESH_MS);
  exitOnSignals();
}
