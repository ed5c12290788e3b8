import type { Snapshot } from '../../api/snapshot.ts';
import { createHost } from '../../host/index.ts';
import { type Format, formatter } from '../formats.ts';
import { createProblemReporter } from '../output.ts';
import { exitOnSignals } from '../signals.ts';

const CLEAR_SCREEN = '\x1b[H\x1b[2J';
const AGES_REFRESH_MS = 1000;

export async function watch(homes: string[], format: Format): Promise<void> {
  const textOf = await formatter(format);
  const { stdout } = process;
  const redraws = format === 'table' && stdout.isTTY;
  const reportProblems = createProblemReporter();
  let latest: Snapshot | undefined;
  let printed = '';

  const print = (): void => {
    // A reader that has fallen behind gets the newest state when it catches up.
    if (!latest || stdout.writableNeedDrain) return;
    const text = textOf(latest);
    if (text === printed) return;
    printed = text;
    stdout.write(redraws ? `${CLEAR_SCREEN}${text}\n` : format === 'table' ? `${text}\n\n` : `${text}\n`);
    // Clearing the screen took them away.
    if (redraws) createProblemReporter()(latest);
  };

  createHost({ homes }, { hasPages: false }).watch({ mask: false }, (snapshot) => {
    if (!snapshot.loading) latest = snapshot;
    print();
    if (!redraws) reportProblems(snapshot);
  });
  stdout.on('drain', print);
  if (redraws) setInterval(print, AGES_REFRESH_MS);
  exitOnSignals();
}
