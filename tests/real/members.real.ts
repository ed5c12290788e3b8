import { expect, it, onTestFinished } from 'vitest';
import { createRig } from './rig.ts';

it("with hooks, Claude Code's second asker is named while the first one's approved command runs", async () => {
  const { cli, model, open, watch, untilFile, close } = await createRig('claude-code');
  onTestFinished(close);
  const bullpen = watch();
  const terminal = await open({ withHooks: true });
  const start = (description, ...calls) => ({
    tool: 'Agent',
    input: { description, subagent_type: 'general-purpose', prompt: model.promptFor(...calls) },
  });
  const pause = { tool: 'Bash', input: { command: 'sleep 4' } };
  const first = start('First', cli.guardedCall("touch 'started'; sleep 60"));
  await terminal.say(model.promptFor(first, start('Second', pause, cli.guardedCall('touch second'))));
  const membersOf = ({ teams }) => teams[0]?.agents.slice(1) ?? [];
  await bullpen.until((status) => membersOf(status)[1]?.recentActs.length === 2);
  expect(membersOf(bullpen.now()).map(({ state }) => state)).toEqual(['needsAnswer', 'working']);
  await terminal.until(cli.shows.prompt);
  await terminal.press(cli.keys.approve);
  await untilFile('started');
  const status = await bullpen.until((each) => membersOf(each)[1].state === 'needsAnswer');
  expect(membersOf(status)[0]).toMatchObject({ label: 'First', state: 'working' });
});
