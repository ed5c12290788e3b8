import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { displayEnvironment, ELECTRON_SWITCHES, electronBinary } from '../e2e/support.ts';
import { ELECTRON_MAIN } from '../support/built.ts';
import { startDesktopSession } from '../support/desktop-session.ts';
import { claudeSession } from '../support/logs.ts';
import { percentile, type Row } from './report.ts';
import { largeHome } from './support.ts';

const SAMPLES = 40;
const SETTLE_MS = 5000;

/** The p95 from `cause` to the notification service being called. */
async function measure(desktop, cause, undo) {
  const delays = [];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const [notified, startMs] = [desktop.nextNotification(), performance.now()];
    cause();
    await notified;
    delays.push(performance.now() - startMs);
    await sleep(150);
    undo();
    await sleep(200 + Math.random() * 200);
  }
  return percentile(delays, 0.95);
}

export async function benchNotification(): Promise<Row[]> {
  const desktop = await startDesktopSession();
  const home = largeHome();
  const lead = claudeSession(home);
  lead.prompt();
  lead.status('busy');
  const app = spawn(electronBinary(), [ELECTRON_MAIN, ...ELECTRON_SWITCHES], {
    env: displayEnvironment(home, desktop.env),
    stdio: 'ignore',
  });
  try {
    await sleep(SETTLE_MS);
    // The user is in another window.
    desktop.start('xterm', '-e', 'cat');
    await sleep(1000);
    const value = await measure(
      desktop,
      () => lead.status('waiting', 'permission prompt'),
      () => lead.status('busy'),
    );
    const bare = await measure(
      desktop,
      () => desktop.start('dunstify', 'Title', 'Body'),
      () => desktop.run('dunstctl', 'close-all'),
    );
    const baseline = { what: 'running dunstify', value: bare };
    return [{ what: 'Prompt to notification, p95, 1 GB home', unit: 'ms', value, goal: 150, baseline }];
  } finally {
    if (app.kill()) await once(app, 'exit');
    await desktop.stop();
  }
}
