import { type AgentView, ATTENTION_KINDS, type AttentionItem, type TeamView } from './view-types.ts';

type Need = Pick<AttentionItem, 'kind' | 'wants' | 'sinceMs'>;

function needOf({ state, role, asks = 'permission', sinceMs }: AgentView): Need | undefined {
  if (state === 'needsAnswer') return { kind: 'asking', wants: asks, sinceMs };
  if (state === 'mayNeedAnswer') return { kind: 'mayNeed', wants: asks, sinceMs };
  // A member's failure goes to its parent, not to the user.
  if (role !== 'lead') return undefined;
  if (state === 'error') return { kind: 'stopped', wants: 'error', sinceMs };
  if (state === 'rateLimited') return { kind: 'stopped', wants: 'rateLimit', sinceMs };
  return undefined;
}

export function attentionOf(team: TeamView, resultSinceMs: number | undefined): AttentionItem[] {
  const { id: teamId, name, project } = team;
  const item = (agentId: string, need: Need): AttentionItem => {
    // The asker's name can be corrected a moment after a wait begins, so it is no part of the id.
    return { id: `${need.kind}:${teamId}:${need.sinceMs}`, teamId, agentId, name, project, ...need };
  };
  const items = team.agents.flatMap((agent) => {
    const need = needOf(agent);
    return need ? [item(agent.id, need)] : [];
  });
  if (resultSinceMs !== undefined)
    items.push(item(teamId, { kind: 'finished', wants: 'review', sinceMs: resultSinceMs }));
  const ids = new Set<string>();
  for (const each of items) {
    if (ids.has(each.id)) each.id += `:${each.agentId}`;
    ids.add(each.id);
  }
  return items;
}

export function byUrgency(a: AttentionItem, b: AttentionItem): number {
  return ATTENTION_KINDS.indexOf(a.kind) - ATTENTION_KINDS.indexOf(b.kind) || a.sinceMs - b.sinceMs;
}
