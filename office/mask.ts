import { hash } from './hash.ts';
import { createNamer } from './names.ts';
import type { AgentView, AttentionItem, MemberView, OfficeView, TeamView } from './view-types.ts';

const TREES =
  'Alder Aspen Beech Birch Cedar Cypress Elm Fir Ginkgo Hazel Holly Juniper Larch Linden Maple Oak Olive Pine Poplar Rowan Spruce Walnut Willow Yew'.split(
    ' ',
  );

/** Gives each project a tree's name, the same one for as long as the function lives. */
function createAliases(): (project: string) => string {
  const aliases = new Map<string, string>();
  const taken = new Set<string>();
  return (project) => {
    for (let step = 0; !aliases.has(project); step++) {
      const round = Math.floor(step / TREES.length);
      const alias = `${TREES[(hash(project) + step) % TREES.length]}${round ? ` ${round + 1}` : ''}`;
      if (taken.has(alias)) continue;
      taken.add(alias);
      aliases.set(project, alias);
    }
    return aliases.get(project) as string;
  };
}

/** An MCP tool is named after its server, which can name an employer or a client. */
function maskTool(tool: string | undefined): string | undefined {
  return tool?.startsWith('mcp__') ? 'mcp' : tool;
}

// Fields are copied by name, so one that is added to the view stays out until it is listed here.
function maskTeam(team: TeamView, named: Pick<TeamView, 'project' | 'name' | 'detail'>): TeamView {
  const { id, roomId, cli, state, working, plan, handOffs } = team;
  const phases = [...new Set([...team.departed, ...team.agents].flatMap((member) => member.phase ?? []))];
  const maskMember = ({ id, role, number, parentId, phase }: MemberView): MemberView => {
    return { id, role, number, parentId, phase: phase && String(phases.indexOf(phase) + 1) };
  };
  const maskAgent = (agent: AgentView): AgentView => {
    const { state, sinceMs, act, actSinceMs, asks, asksGuessed, stillWorking, resetsAtMs, model, tokens } = agent;
    return {
      ...maskMember(agent),
      ...{ state, sinceMs, act, actSinceMs, asks, asksGuessed, stillWorking, resetsAtMs, tokens },
      // A cloud provider's model id can hold an account number.
      model: model?.split('/').at(-1),
      tool: maskTool(agent.tool),
      recentActs: agent.recentActs.map(({ act, tool, atMs }) => ({ act, tool: maskTool(tool), atMs })),
    };
  };
  const [agents, departed] = [team.agents.map(maskAgent), team.departed.map(maskMember)];
  return { id, roomId, cli, state, working, plan, handOffs, ...named, agents, departed };
}

/** Returns a function that swaps every title, label, folder and branch in a view for a neutral name. */
export function createMask(): (view: OfficeView) => OfficeView {
  const aliasOf = createAliases();
  return ({ counts, today, teams, attention, snoozed, requests }) => {
    const nameNext = createNamer();
    const masked = teams.map((team) => {
      const project = aliasOf(team.project);
      return maskTeam(team, { project, ...nameNext(project, undefined) });
    });
    const names = new Map(masked.map((team) => [team.id, team.name]));
    const rename = <Item extends { teamId: string; project: string }>(item: Item): Item => {
      const project = aliasOf(item.project);
      return { ...item, project, name: names.get(item.teamId) ?? project };
    };
    const maskItem = (item: AttentionItem): AttentionItem => {
      const { role, number } = item.agent;
      return { ...rename(item), agent: { role, number }, tool: maskTool(item.tool) };
    };
    return {
      counts,
      today,
      teams: masked,
      attention: attention.map(maskItem),
      snoozed: snoozed.map(maskItem),
      requests: requests.map(rename),
    };
  };
}
