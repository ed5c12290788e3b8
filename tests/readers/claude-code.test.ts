import { copyFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { claudeSession, SECRET, writeJson } from '../support/logs.ts';
import { officeIn, passTime, setClock, statesOf } from '../support/office.ts';
import { scratchFolder } from '../support/scratch.ts';

const MINUTE = 60_000;
let home;
let look;
let system;

beforeEach(() => {
  setClock(new Date(2027, 0, 15, 12).getTime());
  home = scratchFolder();
  ({ look, system } = officeIn(home));
  passTime(1000);
});

/** Does each step a second after the one before. */
function inTurn(...steps) {
  for (const step of steps) {
    passTime(1000);
    step();
  }
  passTime(1000);
}

function working(options) {
  const lead = claudeSession(home, options);
  lead.status('busy');
  lead.prompt();
  return lead;
}

function started(member) {
  member.user(SECRET);
  return member;
}

describe('acts', () => {
  const act = async () => (await look()).teams[0].agents[0].act;

  it('shows a quick call until the next one or for five seconds, and a slow one while it runs', async () => {
    const lead = working();
    lead.result(lead.call('Read'));
    lead.assistant({ type: 'thinking', thinking: SECRET }, { stop_reason: 'tool_use' });
    passTime(4900);
    expect(await act()).toBe('read');
    passTime(200);
    expect(await act()).toBe('think');
    lead.call('SomethingNew');
    passTime(5 * MINUTE);
    expect(await act()).toBe('run');
    expect(statesOf(await look())).toEqual(['working']);
  });

  it('never shows the asking screen for a question that is already answered', async () => {
    const lead = working();
    lead.result(lead.call('AskUserQuestion'));
    expect(await act()).toBe('talk');
  });
});

describe('waits', () => {
  it('is one wait from the moment the registry says so, however late its call is written', async () => {
    const lead = working();
    inTurn(() => lead.status('waiting', 'input needed'));
    const { attention } = await look();
    expect(attention).toMatchObject([{ kind: 'asking', wants: 'question' }]);
    passTime(3 * MINUTE);
    lead.call('AskUserQuestion');
    expect((await look()).attention).toMatchObject([{ id: attention[0].id, tool: 'AskUserQuestion' }]);
  });

  it('takes a kind of wait that it does not know for one that needs an answer', async () => {
    working().status('waiting', 'sandbox request');
    expect(statesOf(await look())).toEqual(['needsAnswer']);
  });

  it('names the member, not the lead that is blocked on it, even when a hook delayed the prompt', async () => {
    const lead = working();
    lead.call('Agent', { description: 'Check' });
    started(lead.member()).call('Bash');
    passTime(4000);
    lead.status('waiting', 'permission prompt');
    expect(statesOf(await look())).toEqual(['working', 'needsAnswer']);
  });

  it('stays stopped by a rate limit until new work starts', async () => {
    const lead = working();
    const limited = { isApiErrorMessage: true, error: 'rate_limit' };
    inTurn(() => lead.assistant({ type: 'text', text: SECRET }, { model: '<synthetic>' }, limited));
    lead.status('idle');
    passTime(120 * MINUTE);
    expect(await look()).toMatchObject({ attention: [{ wants: 'rateLimit' }], requests: [{ outcome: 'failed' }] });
    inTurn(() => lead.status('busy'), lead.prompt);
    expect(statesOf(await look())).toEqual(['working']);
  });
});

describe('members', () => {
  it('keeps a parent that waits for its own member, and counts its report once', async () => {
    const lead = working();
    const parent = started(lead.member({ description: 'Parent' }));
    passTime(1000);
    const child = started(lead.member({ parentAgentId: parent.agentId }));
    inTurn(parent.reply);
    passTime(5 * MINUTE);
    const waiting = await look();
    expect(statesOf(waiting)).toEqual(['working', 'idle', 'working']);
    expect(waiting.teams[0].agents[2].parentId).toBe(waiting.teams[0].agents[1].id);
    inTurn(child.reply, () => parent.user(SECRET), parent.reply);
    expect((await look()).today).toMatchObject({ subAgents: 2, delegations: 2, reports: 2, finishedRequests: 0 });
    passTime(MINUTE);
    expect((await look()).teams[0]).toMatchObject({ agents: [{ role: 'lead' }], departed: [{ label: 'Parent' }, {}] });
  });

  it("does not take a fork's copy of its parent's call for the fork's own", async () => {
    const lead = working();
    const fork = lead.member({ agentType: 'fork' });
    fork.note({ type: 'fork-context-ref' });
    const call = { type: 'tool_use', id: 'toolu_1', name: 'Agent' };
    fork.assistant(call);
    fork.result(call.id);
    await look();
    lead.assistant(call);
    lead.result(call.id);
    passTime(6000);
    expect((await look()).teams[0].agents).toMatchObject([
      { act: 'think' },
      { role: 'fork', state: 'working', recentActs: [] },
    ]);
  });

  it('keeps a member at work through a moment of idle between two turns', async () => {
    const lead = working();
    started(lead.member()).call('Bash');
    for (const status of ['idle', 'busy']) {
      passTime(80);
      lead.status(status);
      await look();
    }
    expect((await look()).counts.working).toBe(2);
  });

  it('keeps a teammate in its own pane on the team overnight, and at rest until it is woken', async () => {
    const lead = working();
    lead.result(lead.call('Agent'), { status: 'teammate_spawned', name: 'docs', team_name: 't', tmux_pane_id: '%1' });
    const teammate = started(claudeSession(home, { teamName: 't', agentName: 'docs' }));
    inTurn(teammate.reply, lead.reply, () => lead.status('idle'));
    await look();
    passTime(24 * 60 * MINUTE);
    await look();
    inTurn(() => lead.status('busy'), lead.prompt);
    expect(statesOf(await officeIn(home).look())).toEqual(['working']);
    teammate.user(SECRET);
    expect(statesOf(await look())).toEqual(['working', 'working']);
  });

  it('counts a resumed member once, and its new task as a delegation', async () => {
    const lead = working();
    const member = started(lead.member());
    inTurn(
      member.reply,
      () => member.describe({ finished: true }),
      () => lead.result(lead.call('SendMessage'), { success: true, resumedAgentId: member.agentId }),
      () => member.user(SECRET),
    );
    expect(await look()).toMatchObject({ counts: { working: 2 }, today: { subAgents: 1, delegations: 2, reports: 1 } });
  });

  it('does not revive the members of a session that died and was opened again', async () => {
    const first = working();
    started(first.member()).call('Bash');
    first.exit();
    passTime(2 * MINUTE);
    const second = working({ id: first.id });
    expect(statesOf(await look())).toEqual(['working']);
    inTurn(second.reply);
    expect((await look()).requests.map((request) => request.outcome)).toEqual(['finished', 'interrupted']);
  });
});

describe('requests', () => {
  it("finishes a second request while the first one's member still runs", async () => {
    const lead = working();
    const member = started(lead.member());
    inTurn(lead.reply, lead.prompt, lead.reply);
    expect((await look()).today.finishedRequests).toBe(1);
    inTurn(member.reply, lead.notice, lead.reply);
    expect((await look()).today.finishedRequests).toBe(2);
  });

  it('keeps a request open for background work whose log begins after the turn has ended', async () => {
    const lead = working();
    lead.result(lead.call('Workflow'), { status: 'async_launched', runId: 'wf_1' });
    inTurn(lead.reply);
    expect((await look()).today.finishedRequests).toBe(0);
    inTurn(started(lead.member({}, 'workflows/wf_1')).reply, lead.notice, lead.reply);
    expect((await look()).today.finishedRequests).toBe(1);
  });

  it('is stopped by a rate limit that comes when no turn is open', async () => {
    const lead = working();
    inTurn(lead.reply, () => lead.assistant({ type: 'text' }, {}, { isApiErrorMessage: true, apiErrorStatus: 429 }));
    expect(statesOf(await look())).toEqual(['rateLimited']);
  });

  it('goes on working when a hook refuses to let the lead stop', async () => {
    const lead = working();
    inTurn(
      lead.reply,
      () => lead.user(SECRET, { isMeta: true }),
      () => lead.call('Edit'),
    );
    expect((await look()).teams[0].agents).toMatchObject([{ state: 'working', act: 'write' }]);
  });

  it('counts a copied history once, and a reply once at its largest size', async () => {
    const lead = working();
    for (const output_tokens of [2, 2, 150]) {
      lead.assistant(
        { type: 'text', text: SECRET },
        { id: 'msg_1', stop_reason: 'end_turn', usage: { output_tokens } },
      );
    }
    await look();
    copyFileSync(lead.file, join(dirname(lead.file), 'fork.jsonl'));
    const { today, teams } = await look();
    expect(today.finishedRequests).toBe(1);
    expect(teams.flatMap((team) => team.agents.map((agent) => agent.tokens.output)).filter(Boolean)).toEqual([150]);
  });

  it('starts a new day at local midnight', async () => {
    setClock(new Date(2027, 0, 15, 23, 59).getTime());
    inTurn(working().reply);
    expect((await look()).today.finishedRequests).toBe(1);
    passTime(MINUTE);
    expect(await look()).toMatchObject({ today: { finishedRequests: 0 }, requests: [], counts: { teams: 1 } });
  });

  it('counts the tasks of the current list only', async () => {
    const lead = working();
    const create = (id) => () => lead.result(lead.call('TaskCreate'), { task: { id, subject: SECRET } });
    const set = (taskId, to) => () => lead.result(lead.call('TaskUpdate'), { taskId, statusChange: { to } });
    inTurn(create('1'), set('1', 'completed'), create('2'), create('3'), create('4'));
    inTurn(set('2', 'completed'), set('4', 'deleted'));
    expect((await look()).teams[0].plan).toEqual({ done: 1, total: 2 });
  });
});

describe('liveness', () => {
  it('sends a team home when its process dies', async () => {
    working({ entry: { pid: 4242 } }).call('Bash');
    expect((await look()).counts.teams).toBe(1);
    system.kill(4242);
    expect(await look()).toMatchObject({ counts: { teams: 0 }, requests: [{ outcome: 'interrupted' }] });
  });

  it('shows a growing log that has no registry entry, then lets it turn quiet and go home', async () => {
    mkdirSync(join(home, '.claude', 'sessions'), { recursive: true });
    const lead = claudeSession(home, { entrypoint: 'claude-desktop' });
    lead.prompt();
    expect(statesOf(await look())).toEqual(['working']);
    expect(statesOf(await officeIn(home).look())).toEqual(['working']);
    lead.call('Bash');
    passTime(MINUTE);
    expect(statesOf(await look())).toEqual(['mayNeedAnswer']);
    passTime(10 * MINUTE);
    expect(statesOf(await look())).toEqual(['quiet']);
    passTime(20 * MINUTE);
    expect(statesOf(await look())).toEqual([]);
  });

  it('shows an unregistered session while only its member works', async () => {
    mkdirSync(join(home, '.claude', 'sessions'), { recursive: true });
    const lead = claudeSession(home, { entrypoint: 'claude-desktop' });
    inTurn(lead.prompt, () => started(lead.member()), lead.reply);
    expect(statesOf(await officeIn(home).look())).toEqual(['idle', 'working']);
  });

  it('counts a status that it does not know, and still sees the wait', async () => {
    working().status('blocked', 'permission prompt');
    expect(await look()).toMatchObject({ counts: { needsAnswer: 1 }, skippedRecords: 1 });
  });

  it('believes the status of a session in a container, but not for ever', async () => {
    working({ entry: { pid: 7, pidDomain: 'elsewhere' } }).status('waiting', 'permission prompt');
    system.kill(7);
    passTime(20 * MINUTE);
    expect(statesOf(await look())).toEqual(['needsAnswer']);
    passTime(20 * MINUTE);
    expect(statesOf(await look())).toEqual(['mayNeedAnswer']);
    passTime(12 * 60 * MINUTE);
    expect(statesOf(await look())).toEqual([]);
  });

  it('does not stay working for ever in a live process that gives no status', async () => {
    working().status(undefined);
    passTime(11 * MINUTE);
    expect(statesOf(await look())).toEqual(['quiet']);
  });

  it("leaves out the background service's spare processes", async () => {
    claudeSession(home, { entry: { kind: 'bg' } }).status('idle');
    expect((await look()).teams).toEqual([]);
  });

  it('ends the turn of an old version after a reply and a few quiet seconds', async () => {
    const lead = claudeSession(home);
    inTurn(
      () => lead.user(SECRET),
      () => lead.assistant({ type: 'text', text: SECRET }, { stop_reason: null }),
    );
    expect(statesOf(await look())).toEqual(['working']);
    passTime(5000);
    inTurn(() => lead.user('<local-command-stdout></local-command-stdout>'));
    expect(await look()).toMatchObject({ today: { finishedRequests: 1 }, teams: [{ state: 'yourTurn' }] });
  });
});

describe('names', () => {
  it('names a team by its title, else its branch, and no two alike', async () => {
    inTurn(working, working, () => working().note({ type: 'ai-title', aiTitle: 'Fix\u001b[2J\ntotals' }));
    const names = (await look()).teams.map((team) => team.name);
    expect(names).toEqual(['shop-api · main', 'shop-api · main (2)', 'shop-api · Fix [2J totals']);
  });

  it.each([
    ['user', 'Typed', 'Typed'],
    [undefined, 'Typed', 'Typed'],
    ['auto', SECRET, undefined],
    ['carried', SECRET, undefined],
    [undefined, `${SECRET.repeat(60)} (Branch)`, undefined],
  ])('shows a custom title only if the user typed it (by %s: %s)', async (by, customTitle, shown) => {
    const lead = working({ entry: { name: customTitle, nameSource: 'user' } });
    if (by) writeJson(join(lead.folder, 'custom-title.json'), { customTitle, by });
    lead.note({ type: 'custom-title', customTitle });
    expect((await look()).teams[0].title).toBe(shown);
  });
});
