import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { hooksIn } from '../host/hooks/support.ts';
import { scratchEnvironment, scratchFolder } from '../support/scratch.ts';
import { percentile, type Row } from './report.ts';

const RUNS = 200;
const GOAL_MS = 10;
const CODE = 'const greeting = "hello";\n'.repeat(2000);
const BASH = { session_id: 's1', tool_name: 'Bash', tool_input: { command: 'npm test -- --grep "cart totals"' } };
const WRITE = { session_id: 's1', tool_name: 'Write', tool_input: { file_path: '/code/a.ts', content: CODE } };

/** From the start of the shell to its end, as the CLI waits for it. Each run follows one of its baseline. */
export async function benchHook(): Promise<Row[]> {
  const home = scratchFolder();
  const hooks = hooksIn(home);
  const time = (command, input) => {
    const startMs = performance.now();
    spawnSync('/bin/sh', ['-c', command], { input, env: scratchEnvironment(home) });
    return performance.now() - startMs;
  };
  const row = (what, event, payload, filesAfter) => {
    const [command, input] = [hooks.commandOf('claude-code', event), JSON.stringify(payload)];
    const runs = Array.from({ length: RUNS }, () => [time(':', ''), time(command, input)]);
    assert.equal(hooks.files().length, filesAfter);
    const [bare, value] = [0, 1].map((column) =>
      percentile(
        runs.map((run) => run[column]),
        0.5,
      ),
    );
    return {
      what: `hook, ${what}`,
      unit: 'ms',
      value,
      goal: bare + GOAL_MS,
      baseline: { what: 'sh -c :', value: bare },
    };
  };
  const ran = { ...WRITE, tool_input: { ...WRITE.tool_input, file_path: '/code/b.ts' }, tool_response: CODE };
  return [
    row('after a call, with no prompt open', 'PostToolUse', ran, 0),
    row('a prompt for a command', 'PermissionRequest', BASH, 1),
    row('a prompt to write 50 KB of code', 'PermissionRequest', WRITE, 2),
    row('after such a write, with two prompts open', 'PostToolUse', ran, 2),
  ];
}
