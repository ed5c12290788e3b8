import type { Words } from '../../assets/translations/translate.ts';
import type { AttentionItem } from '../../office/view-types.ts';
import type { AgentState } from '../../office/words.ts';

const NAMED_TEAMS = 3;

export function waitState(item: AttentionItem): AgentState {
  if (item.kind === 'stopped') return item.wants === 'rateLimit' ? 'rateLimited' : 'error';
  return ({ asking: 'needsAnswer', mayNeed: 'mayNeedAnswer', finished: 'yourTurn' } as const)[item.kind];
}

/** The certain waits, or else the possible ones. The two are never told in one sentence. */
export function bannerWaits(attention: AttentionItem[]): AttentionItem[] {
  const asking = attention.filter((item) => item.kind === 'asking');
  return asking.length > 0 ? asking : attention.filter((item) => item.kind === 'mayNeed');
}

/** A team goes by its project, which is short, unless another team in the office shares that. */
export function waitingTeams(
  words: Words,
  waits: AttentionItem[],
  sharedProjects: ReadonlySet<string>,
): { names: string; count: number } {
  const teams = [...new Map(waits.map((item) => [item.teamId, item])).values()];
  const names = teams.map(({ name, project }) => (sharedProjects.has(project) ? name : project));
  const named = NAMED_TEAMS - 1;
  const listed =
    names.length > NAMED_TEAMS ? [...names.slice(0, named), words.banner.more(names.length - named)] : names;
  return { names: words.format.list(listed), count: teams.length };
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
