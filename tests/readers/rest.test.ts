import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { LiveOffice } from '../../host/live-office.ts';
import { changeMarks } from '../../host/marks.ts';
import { foldersOf } from '../../office/earlier.ts';
import { claudeSession, SECRET } from '../support/logs.ts';
import { fakeSystem, officeIn, passTime, setClock, siteOf } from '../support/office.ts';
import { scratchFolder } from '../support/scratch.ts';

const MINUTE = 60_000;
const NOON = new Date(2027, 0, 15, 12).getTime();

function request(lead) {
  passTime(1000);
  lead.status('busy');
  lead.prompt();
  const member = lead.member({ description: 'Find the bug' });
  member.user(SECRET);
  member.result(member.call('Read'));
  member.reply();
  passTime(1000);
  lead.assistant({ type: 'text', text: 'Done.' }, { stop_reason: 'end_turn', usage: { output_tokens: 10 } });
  lead.status('idle');
}

function forkOf(home, lead) {
  const fork = claudeSession(home);
  copyFileSync(lead.file, join(dirname(lead.file), `${fork.id}.jsonl`));
  return fork;
}

const inMemory = (office) => [...office.office.values()].filter(({ profile }) => profile.role).length;
const outputOf = ({ teams }) => teams.map(({ agents: [lead] }) => lead.tokens.output);

describe('a session that ended half an hour ago', () => {
  let [home, lead, office, look, before] = [];

  async function rest() {
    home ??= scratchFolder();
    ({ look, office } = officeIn(home));
    lead = claudeSession(home);
    request(lead);
    await look();
    lead.exit();
    const { today, requests } = await look();
    before = { today, requests };
    expect([inMemory(office), today.finishedRequests]).toEqual([2, 1]);
    passTime(32 * MINUTE);
    expect(await look()).toMatchObject(before);
  }

  beforeEach(() => {
    setClock(NOON);
    home = undefined;
  });

  it('leaves memory, and leaves no file behind', async () => {
    await rest();
    expect(inMemory(office)).toBe(0);
    expect(readdirSync(join(home, 'bullpen'))).toEqual([]);
  });

  it('can still be peeked at and resumed, and counts once afterwards', async () => {
    await rest();
    const [{ id, teamId }] = before.requests;
    expect(office.resumption(teamId).args).toContain(lead.id);
    expect(await office.peek(id)).toBe('Done.');
    expect(office.agent(teamId).profile.folder).toBe('/code/shop-api');
    expect(await look()).toMatchObject(before);
  });

  it('still names its folder to Changes and the board, and its labels to the doctor', async () => {
    await rest();
    expect([...foldersOf(office.office.values()).keys()]).toEqual(['/code/shop-api']);
    expect(office.everyone().map(({ profile }) => profile.label)).toContain('Find the bug');
  });

  it('wakes with all that it had', async () => {
    await rest();
    request(lead);
    const snapshot = await look();
    expect(snapshot.today).toMatchObject({ finishedRequests: 2, subAgents: 2 });
    expect(outputOf(snapshot)).toEqual([20]);
  });

  it('keeps what a fork copies of it', async () => {
    await rest();
    request(forkOf(home, lead));
    const snapshot = await look();
    expect(snapshot.today.finishedRequests).toBe(2);
    expect(outputOf(snapshot)).toEqual([10]);
  });

  it('keeps its marks at hand', async () => {
    await rest();
    const [{ teamId }] = before.requests;
    changeMarks(join(home, 'bullpen'), [teamId], () => ({ seenAtMs: NOON }));
    const other = claudeSession(home);
    request(other);
    other.exit();
    await look();
    passTime(32 * MINUTE);
    await look();
    expect(inMemory(office)).toBe(0);
    expect(office.office.get(teamId).marks.seenAtMs).toBe(NOON);
  });

  it('stays in memory if the data folder cannot be written', async () => {
    home = scratchFolder();
    writeFileSync(join(home, 'bullpen'), '');
    await rest();
    expect(inMemory(office)).toBe(2);
    request(forkOf(home, lead));
    expect((await look()).today.finishedRequests).toBe(2);
  });

  it('counts no more after midnight', async () => {
    await rest();
    passTime(12 * 60 * MINUTE);
    const nothing = { today: { finishedRequests: 0, subAgents: 0 }, requests: [] };
    expect(office.snapshot()).toMatchObject(nothing);
    expect(await look()).toMatchObject(nothing);
    expect(office.everyone().filter(({ profile }) => profile.role)).toEqual([]);
  });

  it('still counts after a change of time zone within the day', async () => {
    onTestFinished(() => vi.unstubAllEnvs());
    vi.stubEnv('TZ', 'UTC');
    setClock(Date.UTC(2027, 0, 15, 12));
    await rest();
    vi.stubEnv('TZ', 'Europe/Athens');
    expect(new Date().getHours()).toBe(14);
    expect(await look()).toMatchObject(before);
  });
});

it('keeps a death in the queue after its session has come to rest', async () => {
  setClock(NOON);
  const home = scratchFolder();
  const { look, system } = officeIn(home);
  const lead = claudeSession(home, { entry: { pid: 4242 } });
  lead.status('busy');
  lead.prompt();
  await look();
  system.kill(4242);
  await look();
  passTime(32 * MINUTE);
  expect((await look()).attention).toMatchObject([{ wants: 'died' }]);
});

it('gives the day that a new office would, however sessions end, wake and fork', async () => {
  const step = fc.record({ does: fc.constantFrom('start', 'wake', 'fork', 'wait', 'wait', 'peek'), which: fc.nat() });
  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 16 }), async (steps) => {
    setClock(NOON);
    const home = scratchFolder();
    const { look, office } = officeIn(home);
    const leads = [];
    for (const { does, which } of steps) {
      const { requests } = await look();
      const earlier = leads[which % leads.length];
      if (does === 'wait') passTime(32 * MINUTE);
      else if (does === 'peek') await office.peek(requests[which % requests.length]?.id ?? '');
      else {
        const lead =
          !earlier || does === 'start' ? claudeSession(home) : does === 'fork' ? forkOf(home, earlier) : earlier;
        leads.push(lead);
        request(lead);
        await look();
        lead.exit();
      }
    }
    const fresh = new LiveOffice(siteOf(home), fakeSystem());
    await fresh.load();
    const dayOf = ({ today, requests }) => ({ today, requests: requests.map(({ roomId, ...rest }) => rest) });
    expect(dayOf(await look())).toEqual(dayOf(fresh.snapshot()));
  });
  await fc.assert(property, { seed: 6, numRuns: 25 });
});
