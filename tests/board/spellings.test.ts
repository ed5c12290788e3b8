import { expect, it } from 'vitest';
import { Board } from '../../readers/board/board.ts';
import { checkBoard } from '../../readers/board/check.ts';
import { agentsOf, overviewOf, questionsOf, testsOf, ticketOf, ticketsOf } from '../../readers/board/queries.ts';
import { aQuestion, boardFiles } from '../support/board.ts';

const [TIME, AT_MS] = ['2027-01-01T00:00:00Z', Date.UTC(2027, 0, 1)];

async function boardOf(contents, lines = []) {
  const files = boardFiles();
  for (const [name, content] of Object.entries(contents)) files.save(`${name}.json`, content);
  if (lines.length > 0) files.say(...lines);
  const board = new Board(files.folder);
  await board.refresh();
  return board;
}

it('reads a ticket whose writer never saw the schemas', async () => {
  const ticket = {
    name: 'Buy',
    status: 'Tech Review',
    description: 'All of it',
    leads: ['Ines', 'Rafi'],
    last_updated: TIME,
    needs_confirm: true,
    success_criteria: [{ criterion: 'Gold goes down', test_spec: 'buy.test', tomas_approved: true }],
    lead_signoffs: { Ines: 'needed', Rafi: { status: 'clear' } },
    subtasks: [
      { text: 'Page', done: true },
      { description: 'Wallet', done: false },
    ],
    comments: [{ author: 'Ines', text: 'Hm', ts: TIME }],
  };
  const board = await boardOf({
    tickets: { tickets: { BUY: ticket, SAVE: { phase: 'done', leads: { Ines: 'watch' } } } },
    epics: { milestones: [{ name: 'Alpha', epics: [{ id: 'S', name: 'Shop', hours: 12, tickets: ['BUY', 'SAVE'] }] }] },
  });
  expect((await checkBoard(board.folder)).findings).toEqual([]);
  expect(await ticketOf(board, 'BUY', 9)).toMatchObject({
    title: 'Buy',
    phase: 'tech_review',
    description: 'All of it',
    epicTitle: 'Shop',
    lead: ['Ines', 'Rafi'],
    updatedAt: AT_MS,
    needsConfirmation: true,
    successCriteria: [{ text: 'Gold goes down', testSpec: 'buy.test', approved: true, approvedBy: 'Tomas' }],
    signoffs: [
      { agent: 'Ines', status: 'needed' },
      { agent: 'Rafi', status: 'clear' },
    ],
    subtasks: [{ title: 'Page', status: 'done' }, { title: 'Wallet' }],
    discussion: { shown: [{ from: 'Ines', message: 'Hm', timestamp: AT_MS }] },
  });
  expect((await ticketOf(board, 'SAVE', 9)).signoffs).toEqual([{ agent: 'Ines', status: 'watch' }]);
  expect(overviewOf(board).milestones).toMatchObject([{ title: 'Alpha', completion: 0.5, hours: 12 }]);
});

it('reads agents, activity and tests under their other names', async () => {
  const board = await boardOf({
    dashboard: { experts: { Ines: 'active' }, recent_activity: [{ time: TIME, action: 'Began' }] },
    agents: { experts: [{ id: 'i', name: 'Ines', owned_docs: ['a.md'] }] },
    agent_activity: { Ines: { current_task: 'Shop', subagents: [{}, {}] } },
    test_index: { files: [{ path: 'a.test', tier: 1 }] },
    test_roadmap: [{ name: 'Alpha', release_gates: [{ name: 'Green', passed: true }], scenes: { Town: 'pending' } }],
  });
  expect((await checkBoard(board.folder)).findings).toEqual([]);
  expect(agentsOf(board)).toEqual([{ name: 'Ines', status: 'active', docs: ['a.md'], task: 'Shop', workers: 2 }]);
  expect(overviewOf(board).activity).toEqual([{ message: 'Began', timestamp: AT_MS }]);
  expect(testsOf(board)).toMatchObject({
    tiers: [{ subsystems: [{ tests: [{ file: 'a.test' }] }] }],
    roadmap: [{ id: 'Alpha', gates: [{ title: 'Green', status: 'passing' }], scenes: [{ title: 'Town' }] }],
  });
});

it("prefers a field's own name, and loses only the bad entry of a list with keys", async () => {
  const board = await boardOf({ tickets: { A: { phase: 'ready', status: 'done', updated: 'soon' }, B: {} } });
  expect(ticketsOf(board, {}).epics[0].tickets).toMatchObject([{ id: 'A', phase: 'ready' }]);
  expect(board.files.tickets.state.problemCount).toBe(2);
});

it('does not take tickets that have a status of another kind for a board', async () => {
  expect((await boardOf({ tickets: [{ id: 1, status: 'paid' }] })).isOfThisKind).toBe(false);
  expect((await boardOf({ tickets: [{ id: 1, status: 'testing' }] })).isOfThisKind).toBe(true);
});

it('shows and finds a chat line the same, whether or not it is in the plain form', async () => {
  const board = await boardOf({}, [
    { from: 'Ines', to: 'Rafi', message: 'Hi', timestamp: TIME, refs: { tickets: ['7'] }, colour: 'red' },
    { author: ' Ines ', to: ['Rafi'], text: 'Hi', ts: TIME, refs: { tickets: 7 } },
  ]);
  const line = { from: 'Ines', to: ['Rafi'], message: 'Hi', timestamp: AT_MS, refs: { tickets: ['7'] } };
  expect((await board.messages()).page({ speaker: 'ines', text: '7' }, 9).messages).toEqual([line, line]);
});

it('finds every decision of a long chat, wherever a read ends', async () => {
  const talk = { from: 'Ines', message: 'Talk' };
  const lines = Array.from({ length: 90 }, (_, at) => [talk, { padding: 'x'.repeat(19_000), ...aQuestion(at) }]);
  expect(questionsOf(await boardOf({}, lines.flat())).pendingCount).toBe(90);
});

it('knows a milestone by its title, and a recommended option in any case', async () => {
  const epics = { milestones: [{ id: 'm1', title: 'Alpha' }], epics: [{ id: 'E', milestone: 'M1' }] };
  const tickets = [
    { id: 1, phase: 'done', milestone: 'alpha' },
    { id: 2, phase: 'ready', epic: 'E' },
  ];
  const board = await boardOf({ epics, tickets }, [aQuestion('D', { default: 'Override' })]);
  expect(overviewOf(board).milestones).toMatchObject([{ id: 'm1', tickets: 2 }]);
  expect(questionsOf(board).pending).toMatchObject([{ recommended: 'override' }]);
});

it('neither rewords nor reopens a decision for a line that only mentions it', async () => {
  const mention = (id) => ({ from: 'Ines', message: 'Noted', decision: { id } });
  const answer = { decision: { id: 'B', status: 'resolved', choice: 'approve' } };
  const board = await boardOf({}, [aQuestion('A'), aQuestion('B'), answer, mention('A'), mention('B')]);
  expect(questionsOf(board).pending).toMatchObject([{ id: 'A', from: 'Lead', message: 'What about A?' }]);
});
