import { expect, it } from 'vitest';
import { clockRecordSchema, FarClock } from '../../../readers/remote/far-clock.ts';

const [NOON, HOUR] = [Date.UTC(2027, 0, 5, 12), 3_600_000];

function clockAhead(aheadMs) {
  const clock = new FarClock(clockRecordSchema.parse(undefined));
  clock.measure(NOON + aheadMs, NOON + 20, 40);
  return clock;
}

it.each([3 * HOUR, -3 * HOUR, 2000])('takes a skew of %d ms out', (aheadMs) => {
  expect(clockAhead(aheadMs).localTime(NOON + aheadMs - 60_000)).toBe(NOON - 60_000);
});

it('moves no time for jitter, or for an answer that was held up', () => {
  const clock = clockAhead(HOUR);
  clock.measure(NOON + HOUR + 5300, NOON + 5000, 10);
  clock.measure(NOON + HOUR + 10_000, NOON + 18_000, 8000);
  expect(clock.localTime(NOON + HOUR)).toBe(NOON);
});

it('follows a time that it did not ask for only if the way here cannot explain it', () => {
  const clock = clockAhead(0);
  clock.measure(NOON + 1000, NOON + 5000, undefined);
  expect(clock.aheadMs).toBe(0);
  clock.measure(NOON + HOUR + 6000, NOON + 6000, undefined);
  expect(clock.aheadMs).toBe(HOUR);
});

it.each([
  ['is put forward', -HOUR, 0],
  ['stood still in a paused machine', 0, -HOUR],
])('keeps earlier times when the clock %s', (_, before, after) => {
  const clock = clockAhead(before);
  const later = NOON + 2 * HOUR;
  clock.measure(later + after, later, 0);
  expect(clock.localTime(NOON + before - 1000)).toBe(NOON - 1000);
  expect(clock.localTime(later + after - 1000)).toBe(later - 1000);
});

it('dates what follows rightly when the clock is put back', () => {
  const clock = clockAhead(HOUR);
  clock.measure(NOON + 5000, NOON + 5000, 0);
  expect(clock.localTime(NOON + 6000)).toBe(NOON + 6000);
});
