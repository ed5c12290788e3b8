import type { Words } from '../../assets/translations/translate.ts';
import type { AttentionItem } from '../../office/view-types.ts';
import type { AgentState } from '../../office/words.ts';

const NAMED_PROJECTS = 3;

export function waitState(item: AttentionItem): AgentState {
  if (item.kind === 'stopped') return item.wants === 'rateLimit' ? 'rateLimited' : 'error';
  return ({ asking: 'needsAnswer', mayNeed: 'mayNeedAnswer', finished: 'yourTurn' } as const)[item.kind];
}

/** The certain waits, or else the possible ones. The two are never told in one sentence. */
export function bannerWaits(attention: AttentionItem[]): AttentionItem[] {
  const asking = attention.filter((item) => item.kind === 'asking');
  return asking.length > 0 ? asking : attention.filter((item) => item.kind === 'mayNeed');
}

/** Teams go by their projects, which are short. One alone gets its whole name if others share its project. */
export function waitingTeams(
  words: Words,
  waits: AttentionItem[],
  sharedProjects: ReadonlySet<string>,
): { names: string; count: number } {
  const teams = [...new Map(waits.map((item) => [item.teamId, item])).values()];
  const [first] = teams;
  if (teams.length === 1 && first && sharedProjects.has(first.project)) return { names: first.name, count: 1 };

  const projects = [...new Set(teams.map((team) => team.project))];
  const named = projects.length > NAMED_PROJECTS ? projects.slice(0, NAMED_PROJECTS - 1) : projects;
  const names = named.map((project) => {
    const count = teams.filter((team) => team.project === project).length;
    return count > 1 ? `${project} ×${count}` : project;
  });
  const others = teams.filter((team) => !named.includes(team.project)).length;
  if (others > 0) names.push(words.banner.more(others));
  return { names: words.format.list(names), count: teams.length };
}

/** The one after the selected agent's, going round. */
export function nextWait(waits: AttentionItem[], selectedAgentId: string | undefined): AttentionItem | undefined {
  return waits[(waits.findIndex((item) => item.agentId === selectedAgentId) + 1) % waits.length];
}

/** A possible wait that turns certain is news again. */
export function newWaits(before: AttentionItem[], after: AttentionItem[]): AttentionItem[] {
  return after.filter((item) => !before.some((known) => known.id === item.id && known.kind === item.kind));
}

/** Only finished teams are ever folded away, and only those past `room`. */
export function unfolded(attention: AttentionItem[], room: number): AttentionItem[] {
  // A button that stands for one card would save nothing.
  if (attention.length <= room + 1) return attention;
  return attention.filter((item, index) => item.kind !== 'finished' || index < room);
}
