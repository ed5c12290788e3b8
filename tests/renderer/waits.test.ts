import { expect, it } from 'vitest';
import { bannerWaits, newWaits, nextWait, unfolded, waitingTeams, waitState } from '../../renderer/logic/waits.ts';
import { aWait, english, korean } from './views.ts';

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
});

it('tells a rate limit from an error', () => {
  expect(waitState(aWait('a', 'stopped', { wants: 'rateLimit' }))).toBe('rateLimited');
  expect(waitState(aWait('a', 'stopped', { wants: 'error' }))).toBe('error');
});
