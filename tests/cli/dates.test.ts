import { beforeAll, expect, it } from 'vitest';
import { parseDate } from '../../cli/dates.ts';

beforeAll(() => {
  process.env.TZ = 'America/New_York';
});

/** A Tuesday, two days after the clocks went forward. */
const now = () => new Date('2026-03-10T15:20');
const local = (text) => Date.parse(text.includes('T') ? text : `${text}T00:00`);

it.each(
  [
    [
      ['2026-03-09', '2026-3-9', '2026/03/09', '2026. 3. 9.', '20260309', '２０２６-03-09', '2026년 3월 9일'],
      '2026-03-09',
      '2026-03-10',
    ],
    [
      ['9 March', 'Mar 9', 'March 9th, 2026', '09-Mar-2026', '3월 9일', ' Yesterday ', '어제', 'monday', 'last Mon'],
      '2026-03-09',
      '2026-03-10',
    ],
    [['25/12/2025', '12/25/2025', '25.12.2025', 'dec 25'], '2025-12-25', '2025-12-26'],
    [['today', 'tuesday'], '2026-03-10', '2026-03-11'],
    [['last tuesday', '3/3/2026'], '2026-03-03', '2026-03-04'],
    [['2026-02', 'february', 'Feb 2026', 'last month', '2026년 2월'], '2026-02-01', '2026-03-01'],
    [['last week'], '2026-03-02', '2026-03-09'],
    [['2026', 'this year'], '2026-01-01', '2027-01-01'],
    [
      ['2026-03-09 14:30', '2026-03-09T14:30:00', 'yesterday at 2:30 PM', '2026-03-09T18:30:00.000Z'],
      '2026-03-09T14:30',
    ],
    [['2026-03-10T03:30+09:00', '2026-03-10 00:15 +0545', '2026-03-09 18:30 UTC'], '2026-03-09T14:30'],
    [['14:00', '2pm', '80m', '80 minutes ago'], '2026-03-10T14:00'],
    [['12am'], '2026-03-10T00:00'],
    [['7d', '1w', '7 days ago', 'last 7 days', 'a week ago'], '2026-03-03T15:20'],
    [['168h'], '2026-03-03T14:20'],
    [['now'], '2026-03-10T15:20'],
  ].map(([texts, from, to = from]) => [texts, from, to]),
)('reads %j', (texts, from, to) => {
  for (const text of texts) expect(parseDate(text, now()), text).toEqual({ fromMs: local(from), toMs: local(to) });
});

it('goes back a month to the last day of a shorter one', () => {
  expect(parseDate('1 month ago', new Date('2026-03-31T10:00')).fromMs).toBe(local('2026-02-28T10:00'));
});

it.each([
  '',
  'soon',
  '7',
  '7x',
  '2026-02-30',
  '2026-13',
  '2026-03-00',
  'feb 30',
  '25:00',
  '13pm',
  '2026-03 14:00',
  'constructor',
])('refuses %j, and shows the forms that it takes', (text) =>
  expect(() => parseDate(text, now())).toThrow(/2026-03-09.*yesterday.*7d/),
);

it('does not guess which of two numbers is the month', () => {
  expect(() => parseDate('01/02/2026', now())).toThrow('It could be 2026-1-2 or 2026-2-1.');
});
