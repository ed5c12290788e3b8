import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { basename, dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { BULLPEN } from '../support/built.ts';
import { claudeSession, codexThread } from '../support/logs.ts';
import { scratchEnvironment, scratchFolder } from '../support/scratch.ts';
import { percentile, type Row } from './report.ts';
import { largeHome } from './support.ts';

const BARE_WATCH = fileURLToPath(new URL('baselines/bare-watch.mjs', import.meta.url));
const SAMPLES = 100;
const SETTLE_MS = 3000;

/** Runs a program that prints a line for each change. `measure(write)` gives the p95 from a write to its line. */
async function withPrinter(args, home, use) {
  const child = spawn(process.execPath, args, { env: scratchEnvironment(home), stdio: ['ignore', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout });
  const measure = async (write) => {
    const delays = [];
    for (let sample = 0; sample < SAMPLES; sample++) {
      await sleep(5 + Math.random() * 100);
      const printed = on(lines, 'line', { signal: AbortSignal.timeout(20_000) });
      const startMs = performance.now();
      const sign = write(sample);
      for await (const [line] of printed) if (line.includes(sign)) break;
      delays.push(performance.now() - startMs);
    }
    return percentile(delays, 0.95);
  };
  try {
    await sleep(SETTLE_MS);
    return await use(measure);
  } finally {
    child.kill();
  }
}

function prompted(session) {
  session.prompt();
  return session;
}

async function bareDelays() {
  const home = scratchFolder();
  const { call, file } = prompted(claudeSession(home));
  return withPrinter([BARE_WATCH, dirname(file)], home, async (measure) => ({
    line: await measure((sample) => call('Tool') && `${basename(file)} ${sample + 2}`),
    session: await measure(() => prompted(claudeSession(home)).id),
  }));
}

function bullpenDelays(home) {
  const sessions = [prompted(claudeSession(home)), prompted(codexThread(home, { locks: false }))];
  sessions[0].status('busy');
  // Each is the first session of its project or day, so its folder is new too.
  const starts = [
    (sample) => prompted(claudeSession(home, { cwd: `/code/project-${sample}` })),
    (sample) => prompted(codexThread(home, { locks: false, day: `2030/01/${sample}` })),
  ];
  return withPrinter([BULLPEN, 'watch', '--json'], home, async (measure) => ({
    line: await measure((sample) => sessions[sample % 2].call(`Tool${sample}`) && `"Tool${sample}"`),
    session: await measure((sample) => starts[sample % 2](sample).id),
  }));
}

export async function benchDelay(): Promise<Row[]> {
  const bare = await bareDelays();
  const rows = [];
  for (const [size, home] of Object.entries({ 'empty home': scratchFolder(), '1 GB home': largeHome() })) {
    const delays = await bullpenDelays(home);
    const row = (what, kind, goal) => {
      const baseline = { what: 'bare fs.watch and read', value: bare[kind] };
      return { what: `${what}, p95, ${size}`, unit: 'ms', value: delays[kind], goal, baseline };
    };
    rows.push(row('Line appended to state changed', 'line', 60), row('New session file to team shown', 'session', 150));
  }
  return rows;
}
