import { Duplicates } from '../../office/duplicates.ts';
import type { OfficeEvent } from '../../office/events.ts';
import { hash } from '../../office/hash.ts';
import { pack, shortId, unpack } from '../../office/packing.ts';
import { readValue } from './faults.ts';
import { EACH, firstOf, inTransaction, rowsOf, run, type Store } from './sql.ts';

const HOUR_MS = 3_600_000;

export interface Period {
  fromMs: number;
  toMs: number;
}

/** Some of one session's facts, ready to be stored. */
export interface Chunk {
  packed: string;
  count: number;
  claims: number[];
  project?: string;
}

/** Two claims that are alike by chance only make a larger circle, which adds up to the same. */
function claimsOf(events: readonly OfficeEvent[]): number[] {
  const claims = new Set<number>();
  const agents = new Set<string | undefined>();
  for (const event of events) {
    const { type, id, agent, atMs } = event;
    agents.add(agent);
    if (type === 'described' || type === 'launched') agents.add(event.profile.team).add(event.profile.parent);
    // A fact that is named after its agent can only be copied with it.
    if ((type !== 'tokensSpent' && type !== 'turnStarted') || !id || id.startsWith(agent)) continue;
    // A copy keeps its time. Sorted by it, claims are added in a few places instead of all over the table.
    claims.add((Math.floor(atMs / HOUR_MS) % 2 ** 20) * 2 ** 32 + hash(id));
  }
  for (const agent of agents) if (agent) claims.add(-(hash(agent) * 2 ** 20 + (hash(`${agent}+`) >>> 12)));
  return [...claims];
}

export function chunkOf(events: readonly OfficeEvent[]): Chunk {
  const described = events.find((event) => event.type === 'described' && event.profile.project);
  const project = described?.type === 'described' ? described.profile.project : undefined;
  return { packed: pack(events), count: events.length, claims: claimsOf(events), project };
}

/** `bornAtMs` orders sessions, so that a fact belongs to the one it was made in and not to a copy. */
export function sessionId(store: Store, key: string, bornAtMs: number): number {
  const known = firstOf<number | undefined>(store, 'SELECT id FROM sessions WHERE key = ?', key);
  if (known !== undefined) return known;
  const id = firstOf<number>(store, 'SELECT coalesce(max(id), 0) + 1 FROM sessions');
  run(store, 'INSERT INTO sessions (id, key, circle, born_ms) VALUES (?1, ?2, ?1, ?3)', id, key, Math.round(bornAtMs));
  return id;
}

/** Call it within a transaction. Returns the session's circle, which is stale now. */
export function addChunk(store: Store, session: number, { packed, count, claims, project }: Chunk): number {
  const added = run(store, 'INSERT INTO chunks (session, count, events) VALUES (?, ?, ?)', session, count, packed);
  let circle = firstOf<number>(store, 'SELECT circle FROM sessions WHERE id = ?', session);
  if (project) run(store, 'UPDATE sessions SET project = ? WHERE id = ? AND project IS NULL', project, session);
  const claimed = run(store, 'INSERT OR IGNORE INTO claims SELECT value, ? FROM json_each(?)', session, claims);
  if (claimed.changes < claims.length) {
    const holders = `(SELECT DISTINCT circle FROM sessions WHERE id IN (SELECT session FROM claims WHERE key IN ${EACH}))`;
    const circles = [circle, ...rowsOf<[number]>(store, 'circle', holders, claims).flat()];
    circle = circles.reduce((a, b) => Math.min(a, b));
    const others = circles.filter((each) => each !== circle);
    for (const table of others.length > 0 ? ['sessions', 'teams'] : []) {
      run(store, `UPDATE ${table} SET circle = ? WHERE circle IN ${EACH}`, circle, others);
    }
    run(store, `DELETE FROM stale_circles WHERE circle IN ${EACH}`, others);
  }
  run(store, 'INSERT OR REPLACE INTO stale_circles VALUES (?, ?)', circle, added.lastInsertRowid);
  return circle;
}

/** The session's chunks, one at a time. */
function* chunksOf(store: Store, condition: string, value: number): Generator<OfficeEvent[]> {
  const inOrder = `sessions JOIN chunks ON session = sessions.id WHERE ${condition} ORDER BY born_ms, key, chunks.id`;
  for (const [id] of rowsOf<[number]>(store, 'id', `(SELECT chunks.id FROM ${inOrder})`, value)) {
    const packed = firstOf<string | undefined>(store, 'SELECT events FROM chunks WHERE id = ?', id);
    if (packed !== undefined) yield readValue(() => unpack(packed));
  }
}

/** Returns a function that leaves out the facts that the session holds already, or that were forgotten. */
export function newsFilter(store: Store, key: string, rereads: boolean): (events: OfficeEvent[]) => OfficeEvent[] {
  const [[id, forgottenMs] = [0, 0]] = rowsOf<[number, number]>(
    store,
    'id, forgotten_ms',
    'sessions WHERE key = ?',
    key,
  );
  const nameOf = (event: OfficeEvent): string =>
    `${shortId(event.id ?? '')}${event.type === 'tokensSpent' ? Object.values(event.tokens) : ''}`;
  const known = new Set<string>();
  if (rereads)
    for (const events of chunksOf(store, 'session = ?', id)) for (const event of events) known.add(nameOf(event));
  // What an agent is must be said again for whatever it does after the forgetting.
  let held: OfficeEvent[] = [];
  return (events) => {
    const news = known.size > 0 ? events.filter((event) => !event.id || !known.has(nameOf(event))) : events;
    if (!forgottenMs) return news;
    const isProfile = ({ type }: OfficeEvent): boolean => type === 'described' || type === 'launched';
    held.push(...news.filter((event) => isProfile(event) || event.atMs > forgottenMs));
    if (!held.some((event) => !isProfile(event) && event.type !== 'released')) return [];
    const kept = held;
    held = [];
    return kept;
  };
}

/** Stores facts that come from no log of this machine. Repeats are merged when they are read. */
export function addFacts(store: Store, key: string, events: OfficeEvent[]): void {
  const news = newsFilter(store, key, false)(events);
  if (news[0] === undefined) return;
  const [chunk, bornAtMs] = [chunkOf(news), news[0].atMs];
  inTransaction(store, () => addChunk(store, sessionId(store, key, bornAtMs), chunk));
}

/** A circle's facts in batches, each fact once. */
export function* factsOf(store: Store, circle: number): Generator<OfficeEvent[]> {
  const duplicates = new Duplicates();
  for (const events of chunksOf(store, 'circle = ?', circle)) yield duplicates.merge(events);
}

export function circlesIn(store: Store, { fromMs, toMs }: Period): number[] {
  const active = '(SELECT DISTINCT circle FROM teams WHERE from_ms <= ? AND to_ms >= ?)';
  return rowsOf<[number]>(store, 'circle', active, toMs, fromMs).flat();
}

/** All facts of every team that was active in the period, from the team's start. Order holds for each agent. */
export function factsBetween(store: Store, period: Period): OfficeEvent[] {
  return circlesIn(store, period).flatMap((circle) => [...factsOf(store, circle)].flat());
}
