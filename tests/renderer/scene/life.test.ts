import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { livingPieces, nextFrameMs } from '../../../renderer/scene/draw/living-pieces.ts';
import { cellOf } from '../../../renderer/scene/floor/plan.ts';
import { contains } from '../../../renderer/scene/geometry.ts';
import { walkerAt } from '../../../renderer/scene/life/trips.ts';
import { anAgent, aTeam, MORNING, see } from './offices.ts';

const aHandOff = (from, to, atMs = 1_000) => ({
  id: `${from} ${to} ${atMs}`,
  fromId: `shop/${from}`,
  toId: `shop/${to}`,
  atMs: MORNING + atMs,
});
const aRequest = (fields) => ({
  id: 'r',
  teamId: 'shop',
  roomId: 'shop',
  outcome: 'finished',
  endedAtMs: MORNING + 1_000,
  ...fields,
});
const shop = (fields, members = 3) => [aTeam('shop', members, fields)];
const atWork = see(undefined, shop());
const errandsOf = (life) => life.trips.map(({ agentId, from, stops }) => [agentId, from, ...stops]);
const shows = (life, nowMs, start, dimmed = []) =>
  livingPieces(life, new Set(dimmed), nowMs).some(({ key }) => key.startsWith(start));

describe('a hand-off', () => {
  it('is a folder carried to the other desk, and a walk back', () => {
    const life = see(atWork, shop({ handOffs: [aHandOff(0, 2)] }), 1_000);
    expect(errandsOf(life)).toEqual([
      ['shop/0', { chair: 0 }, { place: { visiting: 2 }, carrying: true }, { place: { chair: 0 } }],
    ]);
    const [trip] = life.trips;
    const arrived = walkerAt(trip, trip.legs[0].arriveMs);
    expect(arrived).toMatchObject({ carrying: true, moving: false });
    expect(contains(cellOf(life.fit.floor.rooms.get('shop'), 2), { x: arrived.x, y: arrived.y - 10 })).toBe(true);
    expect([shows(life, trip.endMs - 200, 'walker'), shows(life, trip.endMs + 200, 'walker')]).toEqual([true, false]);
  });

  it('is fetched by its taker when the giver is already out', () => {
    const life = see(atWork, shop({ handOffs: [aHandOff(0, 1), aHandOff(0, 2)] }), 1_000);
    expect(errandsOf(life)[1]).toEqual([
      'shop/2',
      { chair: 2 },
      { place: { visiting: 0 } },
      { place: { chair: 2 }, carrying: true },
    ]);
  });

  it('is acted out once', () => {
    const first = see(atWork, shop({ handOffs: [aHandOff(0, 1)] }), 1_000);
    expect(see(first, shop({ handOffs: [aHandOff(0, 1)] }), 14_000).trips).toEqual([]);
  });

  it.each([
    ['in the first snapshot', undefined, {}],
    ['when the logs were still loading', see(undefined, shop(), 0, { snapshot: { loading: true } }), {}],
    ['after a switch of demo', atWork, { snapshot: { demo: 'busy' } }],
    ['with reduced motion or a hidden window', atWork, { animated: false }],
    ['when the window comes back from hiding', see(undefined, shop(), 0, { animated: false }), {}],
    ['after the clock has jumped', see(undefined, shop(), 0, { wallMs: MORNING - 8 * 3_600_000 }), {}],
    ['when it is read long after it happened', atWork, { nowMs: 60_000, wallMs: MORNING + 60_000 }],
  ])('is not acted out %s', (_, earlier, moment) => {
    expect(see(earlier, shop({ handOffs: [aHandOff(0, 2)] }), 1_000, moment).trips).toEqual([]);
  });

  it('never queues: 15 seconds after any burst, everyone is seated', () => {
    const bursts = fc.array(fc.array(fc.tuple(fc.nat(40), fc.nat(40)), { maxLength: 60 }), {
      minLength: 1,
      maxLength: 8,
    });
    fc.assert(
      fc.property(bursts, (steps) => {
        let life = see(undefined, shop({}, 40));
        steps.forEach((pairs, step) => {
          const nowMs = 500 * (step + 1);
          life = see(life, shop({ handOffs: pairs.map(([from, to]) => aHandOff(from, to, nowMs)) }, 40), nowMs);
          expect(life.trips.filter((trip) => trip.endMs > nowMs + 15_000)).toEqual([]);
          expect(new Set(life.trips.map((trip) => trip.agentId)).size).toBe(life.trips.length);
        });
        expect(see(life, life.moment.snapshot.teams, life.moment.nowMs + 15_000).trips).toEqual([]);
      }),
    );
  });
});

describe('a finished request', () => {
  const finishing = see(atWork, shop({ lead: { state: 'yourTurn' } }), 1_000, { snapshot: { requests: [aRequest()] } });

  it('lands on the board when the lead gets there, while the bubble shows at once', () => {
    const [{ legs }] = finishing.trips;
    expect(shows(finishing, 1_000, 'bubble.turn')).toBe(true);
    expect([shows(finishing, 1_000, 'cards'), shows(finishing, legs[0].endMs + 200, 'cards')]).toEqual([false, true]);
  });

  it('is still pinned up by a lead whose session ends on the way, who then goes home', () => {
    const [trip] = see(finishing, [], 2_000).trips;
    expect(trip.stops.map((stop) => stop.place)).toEqual(['board', 'street']);
  });

  it('has no card if it was interrupted', () => {
    const life = see(atWork, shop(), 1_000, { snapshot: { requests: [aRequest({ outcome: 'interrupted' })] } });
    expect([life.trips, shows(life, 20_000, 'cards')]).toEqual([[], false]);
  });
});

describe('coming and going', () => {
  const newcomers = (count) =>
    Array.from({ length: count }, (_, at) => anAgent(`shop/${at + 1}`, { sinceMs: MORNING }));

  it('walks a new member in from outside, and one who left out again', () => {
    const joined = see(atWork, shop({}, newcomers(4)), 1_000);
    expect(errandsOf(joined)).toEqual([['shop/4', 'street', { place: { chair: 4 } }]]);
    expect(errandsOf(see(joined, shop(), 20_000))).toEqual([['shop/4', { chair: 4 }, { place: 'street' }]]);
  });

  it('lights a screen for each of a crowd at once, though only some walk in', () => {
    const life = see(see(atWork, shop({}, newcomers(12)), 1_000), shop({}, newcomers(72)), 2_000);
    expect(livingPieces(life, new Set(), 2_000).filter(({ key }) => /^desk .* read \d$/.test(key))).toHaveLength(73);
    expect(life.trips.length).toBeLessThanOrEqual(16);
  });

  it('puts a walker who asks back in the chair at once', () => {
    const walking = see(atWork, shop({ handOffs: [aHandOff(0, 2)] }), 1_000);
    const asking = see(walking, shop({ handOffs: [aHandOff(0, 2)], lead: { state: 'needsAnswer' } }), 2_000);
    expect(['walker', 'bubble.ask', 'tape'].map((key) => shows(asking, 2_000, key))).toEqual([false, true, true]);
  });
});

it('shades a room outside the filter, unless someone in it asks', () => {
  const asking = see(undefined, shop({ lead: { state: 'needsAnswer' } }));
  expect([atWork, asking].map((life) => shows(life, 0, 'veil', ['shop']))).toEqual([true, false]);
});

it('asks for no further frame while nobody works, walks or asks', () => {
  const resting = see(undefined, shop({ lead: { state: 'yourTurn' } }, 0));
  const still = see(undefined, shop(), 0, { animated: false });
  expect([atWork, resting, still].map((life) => nextFrameMs(life, 1_010))).toEqual([1_250, undefined, undefined]);
});
