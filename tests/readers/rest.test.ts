import { expect, it } from 'vitest';
import { claudeSession, SECRET } from '../support/logs.ts';
import { officeIn, passTime, setClock } from '../support/office.ts';
import { scratchFolder } from '../support/scratch.ts';

it('keeps of a resting session what today, a peek and its waking need, and not its last acts', async () => {
  setClock(new Date(2027, 0, 15, 12).getTime());
  const home = scratchFolder();
  const { look, office } = officeIn(home);
  const lead = claudeSession(home);
  const request = () => {
    lead.status('busy');
    lead.prompt();
    const member = lead.member();
    member.user(SECRET);
    member.result(member.call('Read'));
    member.reply();
    passTime(1000);
    lead.reply('Done.');
    lead.status('idle');
  };
  const acts = () => [...office.office.values()].flatMap(({ recentActs }) => recentActs);
  request();
  await look();
  lead.exit();
  const { today, requests } = await look();
  expect(acts()).toContainEqual(expect.objectContaining({ tool: 'Read' }));

  passTime(32 * 60_000);
  expect(await look()).toMatchObject({ today, requests });
  expect(acts()).toEqual([]);
  expect(await office.peek(requests[0].id)).toBe('Done.');

  request();
  expect(await look()).toMatchObject({ today: { finishedRequests: 2, subAgents: 2 }, counts: { teams: 1 } });
});
