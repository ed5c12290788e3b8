import { mkdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECRET } from '../support/logs.ts';
import { removeScratchFolders } from '../support/scratch.ts';
import { RECORDINGS } from '../support/tape.ts';
import { CLIS } from './clis.ts';
import { ANSWER } from './mock-model.ts';
import { createRig } from './rig.ts';
import { startTape } from './tape-recorder.ts';

/** A checkpoint waits this long, so that it does not turn on which file reached the disk first. */
const SETTLES_MS = 1500;

/** Each checkpoint is what the terminal has just been seen to show. Bullpen has no part in it. */
async function record(name) {
  const rig = await createRig(name);
  const { cli, model, version } = rig;
  const tape = startTape(rig.home, { cli: name, version }, [[rig.installFolder, '/opt/cli']]);
  const checkpoints = [];
  const checkpoint = async (note, counts) => {
    await sleep(SETTLES_MS);
    checkpoints.push({ t: tape.now(), teams: 1, working: 0, needsAnswer: 0, ...counts, note });
  };
  const mayHedge = !cli.logsPrompts || undefined;

  try {
    const terminal = await rig.open();
    await terminal.say(model.promptFor(cli.guardedCall(`touch started; sleep 5 # ${SECRET}`)));
    await terminal.until(cli.shows.prompt);
    await checkpoint('permission prompt', { needsAnswer: 1, finishedRequests: 0, mayHedge });
    await terminal.press(cli.keys.approve);
    await rig.untilFile('started');
    await checkpoint('approved; the command is running', { working: 1, finishedRequests: 0, mayHedge });
    await terminal.until(ANSWER);
    await checkpoint('final answer shown', { finishedRequests: 1 });

    await terminal.say(model.promptFor(cli.guardedCall(`touch refused # ${SECRET}`)));
    await terminal.until(cli.shows.prompt);
    await checkpoint('second prompt', { needsAnswer: 1, finishedRequests: 1, mayHedge });
    await terminal.press(cli.keys.refuse);
    await terminal.until(/interrupted/i);
    await checkpoint('refused', { finishedRequests: 1 });

    const truth = {
      about: `${name} ${version}: a command is approved and runs for 5 s, then another is refused.`,
      checkpoints,
      final: { subAgents: 0, delegations: 0, reports: 0, finishedRequests: 1 },
    };
    const folder = new URL(`${cli.program}-version-${version}/`, RECORDINGS);
    mkdirSync(folder, { recursive: true });
    writeFileSync(new URL('tape.jsonl', folder), tape.stop());
    writeFileSync(new URL('truth.json', folder), `${JSON.stringify(truth, null, 1)}\n`);
    console.log(`Saved ${folder.pathname}`);
  } finally {
    rig.close();
    removeScratchFolders();
  }
}

for (const name of Object.keys(CLIS)) await record(name);
