import type { AgentView, TeamView } from '../../office/view-types.ts';
import { findMember } from './names.ts';

export interface MemberNode {
  agent: AgentView;
  groups: PhaseGroup[];
}

export interface PhaseGroup {
  phase?: string;
  members: MemberNode[];
}

/** The nearest ancestor who is still in the room, else the lead. */
function presentParent(team: TeamView, agent: AgentView, nodes: Map<string, MemberNode>): MemberNode | undefined {
  const seen = new Set([agent.id]);
  let id = agent.parentId;
  while (id !== undefined && !seen.has(id) && !nodes.has(id)) {
    seen.add(id);
    id = findMember(team, id)?.parentId;
  }
  return nodes.get(id ?? '') ?? nodes.values().next().value;
}

/** Everyone in the room, once. Members outside any phase come first, then the phases in the order they began. */
export function memberTree(team: TeamView): MemberNode | undefined {
  // Only earlier joiners can be parents, so logs that name each other cannot make a loop.
  const nodes = new Map<string, MemberNode>();
  for (const agent of team.agents) {
    const node: MemberNode = { agent, groups: [] };
    const parent = presentParent(team, agent, nodes);
    nodes.set(agent.id, node);
    if (!parent) continue;
    const phase = agent.phase === parent.agent.phase ? undefined : agent.phase;
    const group = parent.groups.find((each) => each.phase === phase);
    if (group) group.members.push(node);
    else parent.groups[phase === undefined ? 'unshift' : 'push']({ phase, members: [node] });
  }
  return nodes.values().next().value;
}
