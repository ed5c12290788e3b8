import type { HandOffView, RequestView } from '../../../office/view-types.ts';
import type { AgentState } from '../../../office/words.ts';
import type { Place } from '../floor/routes.ts';
import type { Seating, Sitter } from './seating.ts';
import type { Errand, Stop } from './trips.ts';

/** What has just happened in one room. */
export interface News {
  roomId: string;
  before?: Seating;
  after: Seating;
  /** Requests that finished since the last snapshot. */
  requests: readonly RequestView[];
  /** The time of day, to tell fresh events from those that are only read late. */
  wallMs: number;
}

const FRESH_MS = 15_000;
const STAYS_SEATED: readonly AgentState[] = ['needsAnswer', 'mayNeedAnswer', 'error', 'rateLimited', 'lost'];

/** An alarm is raised from the chair, and never waits for a walk. */
export function mayWalk({ agent }: Sitter): boolean {
  return !STAYS_SEATED.includes(agent.state);
}

function newHandOffs({ before, after }: News): HandOffView[] {
  const known = new Set(before?.team.handOffs.map((handOff) => handOff.id));
  return after.team.handOffs.filter((handOff) => !known.has(handOff.id));
}

/** At most one errand an agent, and none for those already `away`: what cannot start now is not acted out. */
export function errandsFor(news: News, away: ReadonlySet<string>): Errand[] {
  const { roomId, before, after } = news;
  const errands = new Map<string, Errand>();
  const isFresh = (atMs: number): boolean => Math.abs(news.wallMs - atMs) < FRESH_MS;
  const isFree = ({ agent }: Sitter): boolean => !away.has(agent.id) && !errands.has(agent.id);
  const isArriving = ({ agent }: Sitter): boolean => !before?.sitters.has(agent.id) && isFresh(agent.sinceMs);
  const send = (sitter: Sitter, from: Place, stops: Stop[], requestId?: string): boolean => {
    const agentId = sitter.agent.id;
    const goes = isFree(sitter) && mayWalk(sitter);
    if (goes) errands.set(agentId, { roomId, agentId, look: sitter.look, from, stops, requestId });
    return goes;
  };
  const chair = ({ seat }: Sitter): Place => ({ chair: seat });
  const whereIs = (sitter: Sitter): Place => (isArriving(sitter) ? 'street' : chair(sitter));
  const deliver = (sitter: Sitter, place: Place, requestId?: string): boolean =>
    !isArriving(sitter) &&
    send(sitter, chair(sitter), [{ place, carrying: true }, { place: chair(sitter) }], requestId);
  const fetch = (sitter: Sitter, giver: Sitter): boolean =>
    send(sitter, whereIs(sitter), [{ place: { visiting: giver.seat } }, { place: chair(sitter), carrying: true }]);

  const [lead] = after.sitters.values();
  for (const request of news.requests) {
    if (lead && request.teamId === after.team.id && isFresh(request.endedAtMs)) deliver(lead, 'board', request.id);
  }
  for (const { fromId, toId, atMs } of newHandOffs(news)) {
    const [giver, taker] = [after.sitters.get(fromId), after.sitters.get(toId)];
    if (!giver || !taker || giver === taker || !isFresh(atMs)) continue;
    // A newcomer collects the folder on the way in. So does anyone whose giver cannot get up.
    if (isArriving(taker) || !deliver(giver, { visiting: taker.seat })) fetch(taker, giver);
  }
  for (const sitter of after.sitters.values()) {
    const earlier = before?.sitters.get(sitter.agent.id);
    if (isArriving(sitter)) send(sitter, 'street', [{ place: chair(sitter) }]);
    else if (earlier && earlier.seat !== sitter.seat) send(sitter, chair(earlier), [{ place: chair(sitter) }]);
  }
  for (const [agentId, sitter] of before?.sitters ?? []) {
    if (after.sitters.has(agentId) || !isFree(sitter)) continue;
    errands.set(agentId, { roomId, agentId, look: sitter.look, from: chair(sitter), stops: [{ place: 'street' }] });
  }
  return [...errands.values()];
}
