import { attentionOf, byUrgency } from './attention.ts';
import { Clock } from './clock.ts';
import { createNamer, joinName } from './names.ts';
import { type Roster, rosters } from './roster.ts';
import type { Agent, Office } from './state.ts';
import { summariseTeam, type TeamSummary } from './team.ts';
import type { AttentionItem, OfficeView, RequestView, TeamView } from './view-types.ts';
import type { AgentState } from './words.ts';

const SHOWN_REQUESTS = 500;

// Agents are immutable, so a team's summary holds until one of them is replaced or a deadline passes.
const remembered = new WeakMap<Agent, { members: Agent[]; madeAtMs: number; summary: TeamSummary }>();

function summaryOf(roster: Roster, nowMs: number): TeamSummary {
  const { lead, members } = roster;
  const key = lead ?? (members[0] as Agent);
  const known = remembered.get(key);
  const holds =
    known &&
    known.madeAtMs <= nowMs &&
    nowMs < known.summary.nextChangeAtMs &&
    known.members.length === members.length &&
    known.members.every((member, index) => member === members[index]);
  if (holds) return known.summary;
  const summary = summariseTeam(roster, nowMs);
  remembered.set(key, { members, madeAtMs: nowMs, summary });
  return summary;
}

/** The office at one moment, and the next time at which it changes with no new event. */
export function view(office: Office, nowMs: number): { view: OfficeView; nextChangeAtMs: number } {
  const summaries = rosters(office)
    .map((roster) => summaryOf(roster, nowMs))
    .sort((a, b) => a.startedAtMs - b.startedAtMs || a.identity.id.localeCompare(b.identity.id));

  const nameNext = createNamer();
  const teams: TeamView[] = [];
  const attention: AttentionItem[] = [];
  const requests: RequestView[] = [];
  const today = { finishedRequests: 0, subAgents: 0, delegations: 0, reports: 0, passes: 0 };
  let { nextChangeAtMs } = new Clock(nowMs);

  for (const summary of summaries) {
    const { identity, room } = summary;
    const { id: teamId, roomId, project, title, branch } = identity;
    const named = (room ? nameNext : joinName)(project, title ?? branch);
    if (room) {
      const team = { ...identity, ...named, ...room };
      teams.push(team);
      attention.push(...attentionOf(team, summary.unreadResult?.endedAtMs));
    }
    for (const { id, outcome, startedAtMs, endedAtMs } of summary.requestsToday) {
      requests.push({ id, teamId, roomId, name: named.name, project, outcome, startedAtMs, endedAtMs });
    }
    for (const key of Object.keys(today) as (keyof typeof today)[]) today[key] += summary.today[key];
    nextChangeAtMs = Math.min(nextChangeAtMs, summary.nextChangeAtMs);
  }

  const agents = teams.flatMap((team) => team.agents);
  const count = (state: AgentState): number => agents.filter((agent) => agent.state === state).length;
  const counts = {
    teams: teams.length,
    working: teams.reduce((sum, team) => sum + team.working, 0),
    needsAnswer: count('needsAnswer'),
    mayNeedAnswer: count('mayNeedAnswer'),
  };
  teams.sort((a, b) => a.project.localeCompare(b.project));
  attention.sort(byUrgency);
  requests.sort((a, b) => b.endedAtMs - a.endedAtMs);
  return { view: { counts, today, teams, attention, requests: requests.slice(0, SHOWN_REQUESTS) }, nextChangeAtMs };
}

/** Where a reader can find the reply that ended one of today's requests. */
export function replyOf(office: Office, nowMs: number, requestId: string): { agent: string; key: string } | undefined {
  for (const roster of rosters(office)) {
    const key = summaryOf(roster, nowMs).requestsToday.find((request) => request.id === requestId)?.replyKey;
    if (key) return { agent: roster.rootId, key };
  }
  return undefined;
}
