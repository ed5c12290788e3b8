import type { Snapshot } from '../../../api/snapshot.ts';
import type { RequestView } from '../../../office/view-types.ts';
import type { Tenant } from '../floor/bands.ts';
import { type Fit, fitFloor, type Viewport } from '../floor/fit.ts';
import { type Floor, type Room, seatsIn } from '../floor/plan.ts';
import { errandsFor, mayWalk } from './errands.ts';
import { machinesOf } from './machines.ts';
import { type Seating, type Seatings, seatTeams } from './seating.ts';
import { homeward, startTrip, TICK_MS, type Trip } from './trips.ts';

export interface Moment {
  snapshot: Snapshot;
  viewport: Viewport;
  /** A clock that never jumps. Everything in the scene is timed by it. */
  nowMs: number;
  /** The time of day, which the snapshot's events go by. */
  wallMs: number;
  /** False while the page is hidden or motion is unwanted. */
  animated: boolean;
  /** How often a replay has jumped. */
  seeks?: number;
}

/** All that the scene remembers. */
export interface Life {
  moment: Moment;
  seatings: Seatings;
  fit: Fit;
  trips: readonly Trip[];
  /** Until then, what arrives is a backlog, and is not acted out. */
  catchingUpUntilMs: number;
}

const MOST_WALKERS = 16;
const CLOCK_JUMP_MS = 5_000;
const CATCH_UP_MS = 3_000;
/** Those who come in together walk in single file. */
const FILE_GAP_MS = 3 * TICK_MS;
const LONGEST_FILE = 6;

/** An office with no teams still shows where they will sit. */
const VACANCIES: readonly Tenant[] = ['spare room', 'empty'].map((id) => ({ id, project: id, desks: 4 }));

/** Wings go by id, so that masking the names moves nobody. A room whose wing has gone does not linger. */
function fitted(earlier: Fit | undefined, seatings: Seatings, { snapshot, viewport }: Moment, nowMs: number): Fit {
  const machines = machinesOf(snapshot);
  const tenants = [...seatings].flatMap(([id, { team, desks }]) => {
    const wing = machines.find(({ name }) => name === team.machine)?.id;
    return team.machine && !wing ? [] : { id, project: team.project, desks, wing };
  });
  const wings = machines.map(({ id }) => id);
  return fitFloor(earlier, tenants.length > 0 ? tenants : VACANCIES, wings, viewport, nowMs);
}

function samePlace(a: Room, b: Room | undefined): boolean {
  return a.x === b?.x && a.y === b.y && a.rows === b.rows && a.rowPitch === b.rowPitch;
}

function tripsStillOn(earlier: Life, seatings: Seatings, floor: Floor, nowMs: number): Trip[] {
  return earlier.trips.flatMap((trip) => {
    const room = floor.rooms.get(trip.roomId);
    if (!room || nowMs >= trip.endMs || !samePlace(room, earlier.fit.floor.rooms.get(trip.roomId))) return [];
    const sitter = seatings.get(trip.roomId)?.sitters.get(trip.agentId);
    if (!sitter) return homeward(trip, floor, room, nowMs);
    return mayWalk(sitter) ? trip : [];
  });
}

function newlyFinished(before: Snapshot, after: Snapshot): RequestView[] {
  if (before.requests === after.requests) return [];
  const known = new Set(before.requests.map((request) => request.id));
  return after.requests.filter((request) => request.outcome === 'finished' && !known.has(request.id));
}

function nextTrips(earlier: Life, seatings: Seatings, floor: Floor, { snapshot, nowMs, wallMs }: Moment): Trip[] {
  const trips = tripsStillOn(earlier, seatings, floor, nowMs);
  const away = new Set(trips.map((trip) => trip.agentId));
  const requests = newlyFinished(earlier.moment.snapshot, snapshot);
  for (const [roomId, after] of seatings) {
    const before = earlier.seatings.get(roomId);
    const room = floor.rooms.get(roomId);
    if (!room || (before === after && requests.length === 0)) continue;
    // A desk that was cleared away may now be in someone else's room.
    const errands = errandsFor({ roomId, before, after, requests, wallMs }, away).filter(
      ({ from }) => typeof from === 'string' || !('chair' in from) || from.chair < seatsIn(room),
    );
    errands.slice(0, MOST_WALKERS - trips.length).forEach((errand, place) => {
      trips.push(startTrip(errand, floor, room, nowMs + (place % LONGEST_FILE) * FILE_GAP_MS));
    });
  }
  return trips;
}

/** Rooms stay where they are if they can, but nothing lingers from the time that was left. */
function afterSeek(earlier: Life, moment: Moment): Life {
  const seatings = seatTeams(new Map(), moment.snapshot.teams, moment.nowMs);
  const kept = fitted(earlier.fit, seatings, moment, moment.nowMs);
  const fit = kept.tidyAtMs === undefined ? kept : fitted(kept, seatings, moment, kept.tidyAtMs);
  return { moment, seatings, fit, trips: [], catchingUpUntilMs: 0 };
}

/** The scene at the next moment. It is all there at once: trips only show how it came about. */
export function advance(earlier: Life | undefined, moment: Moment): Life {
  const { snapshot, nowMs, wallMs } = moment;
  if (earlier && earlier.moment.seeks !== moment.seeks) return afterSeek(earlier, moment);
  const last = earlier?.moment;
  const continuing = last && !last.snapshot.loading && last.snapshot.demo === snapshot.demo ? earlier : undefined;
  const seatings = seatTeams(continuing?.seatings ?? new Map<string, Seating>(), snapshot.teams, nowMs);
  const wasVacant = continuing?.seatings.size === 0 && seatings.size > 0;
  const fit = fitted(wasVacant ? undefined : continuing?.fit, seatings, moment, nowMs);
  const jumped = last && Math.abs(wallMs - last.wallMs - (nowMs - last.nowMs)) > CLOCK_JUMP_MS;
  const catchingUpUntilMs = jumped ? nowMs + CATCH_UP_MS : (earlier?.catchingUpUntilMs ?? 0);
  const acting = continuing?.moment.animated && moment.animated && !snapshot.loading && nowMs >= catchingUpUntilMs;
  const trips = acting ? nextTrips(continuing, seatings, fit.floor, moment) : [];
  return { moment, seatings, fit, trips, catchingUpUntilMs };
}

/** When `advance` will give something new for the same snapshot, if ever. */
export function nextChangeMs({ seatings, fit }: Life): number | undefined {
  const times = [fit.tidyAtMs, ...[...seatings.values()].map((seating) => seating.clearAtMs)];
  const due = times.filter((atMs) => atMs !== undefined);
  return due.length > 0 ? Math.min(...due) : undefined;
}
