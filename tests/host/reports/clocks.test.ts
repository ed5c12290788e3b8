import { expect, it } from 'vitest';
import { aTurn, HOUR, storeWith } from './support.ts';

const AT_MS = Date.now() - 3 * HOUR;
const SPANS = [
  [5000, AT_MS],
  [AT_MS, AT_MS + HOUR],
  [AT_MS, Date.UTC(2999, 0)],
];

it('gives no length to work that a wrong clock begins in 1970 or ends in 2999', async () => {
  const work = SPANS.map(([fromMs, toMs]) => aTurn(fromMs, toMs));
  const requests = SPANS.map(([fromMs, toMs]) => [1, fromMs, toMs, 'finished', '']);
  const report = storeWith({ work, requests }, 5000);
  expect((await report('requests', 'outcome')).total).toMatchObject({ requests: 3, longestMs: HOUR });
  const byDay = await report('agents', 'day');
  expect(byDay.total.workedMs).toBe(HOUR);
  expect(byDay.rows.length).toBeLessThan(4);
});
