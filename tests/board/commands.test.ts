import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { aQuestion, aTicket, boardFiles } from '../support/board.ts';
import { bullpen } from '../support/built.ts';
import { claudeSession } from '../support/logs.ts';
import { scratchFolder } from '../support/scratch.ts';

/** Each run has a home of its own, as processes in different containers do. */
const board = ({ folder }, ...args) => bullpen(scratchFolder(), ['board', ...args, '--dir', folder]);

it('writes a skeleton that passes the check, and overwrites nothing', async () => {
  const files = boardFiles();
  files.save('epics.json', '[]');
  const { created, kept } = JSON.parse((await board(files, 'init', '--json')).stdout);
  expect(kept).toEqual(['epics.json']);
  expect(created).toEqual(
    expect.arrayContaining(['agent_chat.ndjson', 'INSTRUCTIONS.md', 'schemas/tickets.schema.json']),
  );
  expect(readFileSync(join(files.folder, 'epics.json'), 'utf8')).toBe('[]');
  expect(await board(files, 'check')).toEqual({ code: 0, stdout: '8 files checked: no problems.\n', stderr: '' });
});

it('names each problem by file, line and field', async () => {
  const files = boardFiles();
  const rows = [{ phase: 'done' }, aTicket('A', { phase: 'later\u001b[2J' }), aTicket('A', { tags: [{}] })];
  files.save('tickets.json', `{"tickets": [\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]}`);
  files.save('epics.json', '{\n  "epics": [],\n}');
  files.say(aQuestion('D', { default: 'neither' }), { from: 'Ines', words: 'Misnamed' });
  appendFileSync(files.chat, 'plain words\n{"cut": ');
  const { code, stdout } = await board(files, 'check');
  expect(code).toBe(1);
  expect(
    stdout
      .replace(/^.*tickets[\\/]/gm, '')
      .trimEnd()
      .split('\n'),
  ).toEqual([
    'tickets.json:2:1: error: tickets[0].id: This field is required',
    'tickets.json:3:40: warning: tickets[1].phase: "later [2j" is none of planning, tech_review, ready, in_progress, testing, done',
    'tickets.json:4:7: error: tickets[2].id: The same id as tickets[1]',
    'tickets.json:4:59: error: tickets[2].tags[0]: Expected a string or a number',
    'epics.json:3:1: error: Not valid JSON: property name expected',
    'agent_chat.ndjson:1: warning: decision.default: "neither" is none of approve, override',
    'agent_chat.ndjson:2: error: message: This field is required',
    'agent_chat.ndjson:3: error: Not one whole JSON object',
    'agent_chat.ndjson:4: error: Not one whole JSON object',
    '3 files checked: 7 errors, 2 warnings.',
  ]);
});

it('lets one of several processes answer, and tells a waiting orchestrator which', async () => {
  const files = boardFiles();
  files.save('dashboard.json', { owner: 'Sam' });
  files.say(aQuestion('D'));
  const waiting = board(files, 'wait', 'D', '--json');
  const runs = await Promise.all(
    ['0', '1', '2', '3'].map((note) => board(files, 'answer', 'D', 'approve', '--note', note)),
  );
  expect(runs.map(({ code }) => code).sort()).toEqual([0, 1, 1, 1]);
  expect(runs.find(({ code }) => code).stderr).toContain('D is already resolved: approve');
  const decision = {
    id: 'D',
    status: 'resolved',
    choice: 'approve',
    note: String(runs.findIndex(({ code }) => !code)),
  };
  expect(files.lines().slice(1)).toMatchObject([{ from: 'Sam', decision }]);
  expect(JSON.parse((await waiting).stdout)).toEqual(decision);
});

it.each([
  [['wait', 'D', '--timeout', '0'], 1, 'not answered within 0 s'],
  [['wait', 'gone'], 1, 'gone is withdrawn'],
  [['answer', 'D'], 2, 'choice'],
])('fails on %j, and says why', async (args, code, cause) => {
  const files = boardFiles();
  files.say(aQuestion('D'), aQuestion('gone', { status: 'withdrawn' }));
  expect(await board(files, ...args)).toEqual({ code, stdout: '', stderr: expect.stringContaining(cause) });
});

it('counts a decision in `status`, with none of its text', async () => {
  const [home, files] = [scratchFolder(), boardFiles()];
  claudeSession(home, { cwd: files.project }).status('idle');
  files.say(aQuestion('DEC-9'));
  const { stdout } = await bullpen(home, ['status', '--json']);
  expect(JSON.parse(stdout).attention).toMatchObject([{ kind: 'asking', wants: 'decision', project: 'orchard' }]);
  expect(stdout).not.toContain('DEC-9');
});
