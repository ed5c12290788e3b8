import { appendFileSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { claudeSession, codexThread, SECRET } from '../support/logs.ts';
import { officeIn, passTime, setClock } from '../support/office.ts';
import { scratchFolder } from '../support/scratch.ts';
import { applyOperation, loadRecording } from '../support/tape.ts';

const CLAUDE = 'claude-subagent-permission';
const CODEX = 'codex-slow-long-direct';

/** What a recording shows once a later version has changed its text. */
async function driftAfter(name, change) {
  const { epochMs, operations } = loadRecording(name);
  const home = scratchFolder();
  const { look } = officeIn(home);
  let changed = 0;
  for (const operation of operations.filter(({ op }) => op !== 'kill')) {
    const text = change(operation.text ?? '', operation);
    changed += +(text !== (operation.text ?? ''));
    setClock(epochMs + operation.t);
    applyOperation(home, { ...operation, text }, Date.now());
    await look();
  }
  expect(changed).toBeGreaterThan(0);
  return look();
}

describe('a version that changes what Bullpen relies on', () => {
  it.each([
    [CLAUDE, /"type":"user"/g, '"type":"human"', 'turnStart'],
    [CLAUDE, /"type":"assistant"/g, '"type":"reply"', 'turnEnd'],
    [CLAUDE, /"turnOrigin":"human"/g, '"turnOrigin":"person"', 'turnStart'],
    ['claude-print-mode', /"turnOrigin"/g, '"opensTurn"', 'turnStart'],
    [CLAUDE, /"message":/g, '"body":', 'shape'],
    [CLAUDE, /"end_turn"/g, '"turn_end"', 'turnEnd'],
    [CLAUDE, /"stop_reason"/g, '"stopReason"', 'turnEnd'],
    [CLAUDE, /"type":"tool_use"/g, '"type":"tool_call"', 'calls'],
    [CLAUDE, /"tool_use_id"/g, '"call_id"', 'calls'],
    [CLAUDE, /"timestamp"/g, '"at"', 'times'],
    [CLAUDE, /"usage"/g, '"spent"', 'tokens'],
    [CLAUDE, /"status":"busy"/g, '"status":"running"', 'status'],
    [CLAUDE, /"status":"(busy|idle|waiting)"/g, '"state":"$1"', 'status'],
    [CLAUDE, /"pid":/g, '"processId":', 'status'],
    [CODEX, /"task_started"/g, '"turn_started"', 'turnStart'],
    [CODEX, /"task_complete"/g, '"turn_complete"', 'turnEnd'],
    [CODEX, /"UserMessage"/g, '"Prompt"', 'turnStart'],
    [CODEX, /"turn_id"/g, '"turnId"', 'turnStart'],
    [CODEX, /"item_completed"/g, '"item_done"', 'turnStart'],
    [CODEX, /"type":"function_call"/g, '"type":"tool_call"', 'calls'],
    [CODEX, /"function_call_output"/g, '"tool_output"', 'calls'],
    [CODEX, /"call_id"/g, '"callId"', 'shape'],
    [CODEX, /"session_meta"/g, '"thread_meta"', 'header'],
    [CODEX, /"timestamp"/g, '"at"', 'times'],
    [CODEX, /"event_msg"/g, '"event"', 'turnEnd'],
  ])('is noticed: in %s, %s becomes %s', async (name, before, after, sign) => {
    const { drift } = await driftAfter(name, (text) => text.replace(before, after));
    const [cli, version] = name === CODEX ? ['codex', '0.177.4'] : ['claude-code', '2.1.358'];
    expect(drift).toEqual([{ cli, version, signs: expect.arrayContaining([sign]) }]);
  });

  it('is no longer announced the day after it was last seen', async () => {
    setClock(new Date(2027, 0, 15, 12).getTime());
    const home = scratchFolder();
    const { look } = officeIn(home);
    const lead = claudeSession(home);
    lead.status('pondering');
    expect((await look()).drift).toEqual([{ cli: 'claude-code', signs: ['status'] }]);
    lead.exit();
    passTime(24 * 3_600_000);
    expect((await look()).drift).toEqual([]);
  });
});

describe('a version that moves its registry or its locks', () => {
  const start = {
    'claude-code': (home, version, isListed) => {
      const lead = claudeSession(home, { version });
      if (isListed) lead.status('busy');
      return lead;
    },
    codex: (home, version, isListed) => {
      const thread = codexThread(home, { header: { cli_version: version } });
      if (!isListed) rmSync(thread.lockFile);
      return thread;
    },
  };

  /** Each `isListed` is one session, which works for a quarter of a minute. */
  async function afterWork(cli, version, ...areListed) {
    setClock(new Date(2027, 0, 15, 12).getTime());
    const home = scratchFolder();
    const { look } = officeIn(home);
    const sessions = areListed.map((isListed) => start[cli](home, version, isListed));
    for (let step = 0; step < 3; step++) {
      passTime(5000);
      for (const session of sessions) session.prompt();
      if (step < 2) expect((await look()).drift).toEqual([]);
    }
    return look();
  }

  it.each(['claude-code', 'codex'])('is noticed in %s, whose team still shows', async (cli) => {
    expect(await afterWork(cli, '10.0.0', false)).toMatchObject({
      drift: [{ cli, version: '10.0.0', signs: ['liveness'] }],
      counts: { working: 1 },
    });
  });

  it.each(['claude-code', 'codex'])('is not suspected of a known %s, nor of one that lists a session', async (cli) => {
    expect((await afterWork(cli, '0.100.0', false)).drift).toEqual([]);
    expect((await afterWork(cli, '10.0.0', false, true)).drift).toEqual([]);
  });
});

describe('a version of Claude Code that moves its logs', () => {
  /** Each of `hasLogs` is one session, which keeps its status for a quarter of a minute. */
  async function driftOf(entry, status, ...hasLogs) {
    setClock(new Date(2027, 0, 15, 12).getTime());
    const home = scratchFolder();
    const { look } = officeIn(home);
    for (const hasLog of hasLogs) {
      const lead = claudeSession(home, { entry: { version: '10.0.0', entrypoint: 'cli', ...entry } });
      lead.status(status);
      if (hasLog) lead.prompt();
    }
    for (let step = 0; step < 3; step++) {
      passTime(4000);
      expect((await look()).drift).toEqual([]);
    }
    passTime(4000);
    return (await look()).drift;
  }

  it('is noticed', async () => {
    expect(await driftOf({}, 'busy', false)).toEqual([{ cli: 'claude-code', version: '10.0.0', signs: ['logs'] }]);
  });

  it.each([
    ['a known version', { version: '2.1.0' }, 'busy', [false]],
    ['a terminal with no prompt yet', {}, 'idle', [false]],
    ['a script', { entrypoint: 'sdk-cli' }, 'busy', [false]],
    ['a version that has left one log', {}, 'busy', [false, true]],
  ])('is not suspected of %s', async (_name, entry, status, hasLogs) => {
    expect(await driftOf(entry, status, ...hasLogs)).toEqual([]);
  });
});

describe('a version that only adds', () => {
  const timestamp = '2027-01-01T08:00:00.000Z';

  it.each([
    [CLAUDE, { type: 'hologram', uuid: 'u', timestamp, message: SECRET }],
    [CLAUDE, { type: 'system', subtype: 'hologram', uuid: 'u', timestamp }],
    [CODEX, { type: 'hologram', timestamp, payload: {} }],
    [CODEX, { type: 'event_msg', timestamp, payload: { type: 'hologram', turn_id: 't', call_id: 'c' } }],
    [CODEX, { type: 'event_msg', timestamp, payload: { type: 'item_completed', item: { type: 'Hologram' } } }],
    [CODEX, { type: 'response_item', timestamp, payload: { type: 'hologram_call', call_id: 'c' } }],
    ['codex-legacy-0.130', { type: 'event_msg', timestamp, payload: { type: 'hologram' } }],
    ['codex-review', { type: 'event_msg', timestamp, payload: { type: 'hologram' } }],
    ['claude-slash-commands', { type: 'hologram', uuid: 'u', timestamp }],
  ])('raises no alarm: %s with %j after every record', async (name, record) => {
    const add = (text, { path }) =>
      /(projects|sessions)\/.*\.jsonl$/.test(path) ? text.replaceAll('\n', `\n${JSON.stringify(record)}\n`) : text;
    expect((await driftAfter(name, add)).drift).toEqual([]);
  });
});

it('raises no alarm for a large log whose reading begins in mid-turn, and still knows its version', async () => {
  const home = scratchFolder();
  const thread = codexThread(home, { header: { cli_version: '0.177.4' } });
  thread.prompt();
  thread.result(thread.call('exec_command'));
  const padding = { timestamp: new Date(), type: 'world_state', payload: { text: SECRET.repeat(1000) } };
  appendFileSync(thread.file, `${JSON.stringify(padding)}\n`.repeat(2500));
  thread.reply();
  for (const { look, office } of [officeIn(home), officeIn(home)]) {
    expect(await look()).toMatchObject({ drift: [], today: { finishedRequests: 1 } });
    expect(office.readers[1].reader.health().versions).toMatchObject([{ version: '0.177.4' }]);
  }
});

it('counts what it does not understand by version and type, and keeps no name that could be content', async () => {
  const home = scratchFolder();
  const [older, newer] = ['2.1.9', `2.1.10 ${SECRET}`].map((version) => claudeSession(home, { version }));
  newer.note({ type: 'hologram' });
  for (const lead of [older, newer]) lead.prompt();
  for (const type of ['hologram', SECRET, SECRET.toLowerCase(), 'two words', '/home/dev', 'a'.repeat(17), { a: 1 }])
    newer.note({ type });
  for (let kind = 0; kind < 26; kind++) older.note({ type: `kind-${String.fromCharCode(97 + kind)}` });
  codexThread(home, { header: { cli_version: '0.144.0-alpha.4' } }).record('event_msg', { type: 'hologram' });
  const { look, office } = officeIn(home);
  await look();
  const [[ofNewer, ofOlder], ofCodex] = office.readers.map(({ reader }) => reader.health().versions);
  expect(ofNewer).toEqual({ version: '2.1.10', signs: [], unknown: [{ count: 6 }, { type: 'hologram', count: 2 }] });
  expect(ofOlder.unknown).toHaveLength(21);
  expect(ofCodex).toMatchObject([{ version: '0.144.0-alpha.4', unknown: [{ type: 'event_msg/hologram', count: 1 }] }]);
});
