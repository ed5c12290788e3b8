import { expect, it } from 'vitest';
import { ATTENTION_KINDS } from '../../office/view-types.ts';
import {
  bannerWaits,
  newWaits,
  nextWait,
  teamsByUrgency,
  unfolded,
  waitDetail,
  waitingTeams,
  waitLabel,
  waitState,
} from '../../renderer/logic/waits.ts';
import { aTeam, aWait, english, korean } from './views.ts';

const ids = (waits) => waits.map((wait) => wait.id);
const waitsOf = (projects, kind) => [...projects].map((project) => aWait(project, kind));

it('puts a possible wait in the banner only while no wait is certain', () => {
  const others = [aWait('b', 'mayNeed'), aWait('c', 'stopped'), aWait('d', 'finished')];
  expect(ids(bannerWaits([aWait('a'), ...others]))).toEqual(['a']);
  expect(ids(bannerWaits(others))).toEqual(['b']);
  expect(bannerWaits(others.slice(1))).toEqual([]);
});

it('names a team once, however many of its agents ask', () => {
  const waits = [aWait('shop'), aWait('shop', 'asking', { id: 'second', agentId: 'member' })];
  expect(waitingTeams(english, waits, new Set())).toEqual({ names: 'shop', count: 1 });
});

it('gives the whole name of a team whose project has other teams', () => {
  expect(waitingTeams(english, waitsOf('b'), new Set('b')).names).toBe('b · main');
});

it('names a project once when several of its teams ask', () => {
  const waits = [...waitsOf('ab'), aWait('b', 'asking', { teamId: 'second' })];
  expect(waitingTeams(english, waits, new Set('b'))).toEqual({ names: 'a and b ×2', count: 3 });
});

it('counts the rest when many teams ask', () => {
  expect(waitingTeams(english, waitsOf('abc'), new Set()).names).toBe('a, b, and c');
  expect(waitingTeams(english, waitsOf('abcde'), new Set())).toEqual({ names: 'a, b, and 3 more', count: 5 });
  expect(waitingTeams(korean, waitsOf('abcde'), new Set()).names).toBe('a, b 및 다른 3팀');
});

it('goes round the waits, starting at the most urgent', () => {
  const waits = waitsOf('ab');
  expect([undefined, 'a lead', 'b lead'].map((agentId) => nextWait(waits, agentId).id)).toEqual(['a', 'b', 'a']);
  expect(nextWait([], undefined)).toBeUndefined();
});

it('announces a wait once, and again when it turns certain', () => {
  const before = [aWait('a'), aWait('b', 'mayNeed')];
  expect(newWaits(before, [aWait('a', 'asking', { name: 'renamed' })])).toEqual([]);
  expect(ids(newWaits(before, waitsOf('abc')))).toEqual(['b', 'c']);
});

it('folds away only teams that have finished', () => {
  const finished = waitsOf('xyz', 'finished');
  expect(ids(unfolded([...waitsOf('abc'), aWait('d', 'stopped'), ...finished], 2))).toEqual([...'abcd']);
  expect(ids(unfolded([aWait('a'), ...finished], 2))).toEqual([...'ax']);
  expect(unfolded(finished, 2)).toEqual(finished);
  expect(ids(unfolded([...waitsOf('abcd'), finished[0]], 2))).toEqual([...'abcdx']);
});

it('tells a rate limit from an error', () => {
  expect(waitState(aWait('a', 'stopped', { wants: 'rateLimit' }))).toBe('rateLimited');
  expect(waitState(aWait('a', 'stopped', { wants: 'error' }))).toBe('error');
});

it('gives every kind of item a label of its own, and a death too', () => {
  const items = [...ATTENTION_KINDS.map((kind) => aWait('a', kind)), aWait('a', 'stopped', { wants: 'died' })];
  expect(new Set(items.map((item) => waitLabel(english, item))).size).toBe(items.length);
});

it.each([
  ['asking', { wants: 'plan' }, /^Plan approval$/],
  ['asking', { wants: 'permission', guessed: true }, /^Permission \(a guess\)$/],
  ['mayNeed', { wants: 'permission' }, /^Permission \(a guess\)$/],
  ['stopped', { wants: 'rateLimit', resetsAtMs: new Date(2027, 0, 2, 15).getTime() }, /^Limit lifts Jan 2, 3:00/],
  ['finished', { wants: 'review', tookMs: 0 }, /^took 0 sec$/],
])('says of %s with %j what its label leaves out', (kind, fields, detail) => {
  expect(waitDetail(english, aWait('a', kind, fields))).toMatch(detail);
});

it('ranks teams by the queue, and the rest by their states', () => {
  const states = { a: 'quiet', b: 'working', c: 'yourTurn', d: 'needsAnswer', e: 'needsAnswer' };
  const teams = Object.entries(states).map(([project, state]) => aTeam(project, { state }));
  expect(ids(teamsByUrgency(teams, [...waitsOf('ed'), aWait('c', 'finished')]))).toEqual([...'edcba']);
});
