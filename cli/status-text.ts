import { styleText } from 'node:util';
import type { Snapshot } from '../api/snapshot.ts';
import type { AgentView, TeamView } from '../office/view-types.ts';
import type { AgentState, Role } from '../office/words.ts';
import { plainText } from '../readers/fields.ts';
import { tableLines } from './table.ts';

type Style = Parameters<typeof styleText>[0];

const WIDTH_WHEN_PIPED = 200;

const STATES: Record<AgentState, { words: string; style?: Style }> = {
  needsAnswer: { words: 'NEEDS YOUR ANSWER', style: ['red', 'bold'] },
  mayNeedAnswer: { words: 'may need an answer', style: 'yellow' },
  error: { words: 'stopped on an error', style: 'yellow' },
  rateLimited: { words: 'rate-limited', style: 'yellow' },
  working: { words: 'working' },
  yourTurn: { words: 'your turn', style: 'cyan' },
  idle: { words: 'idle', style: 'dim' },
  done: { words: 'done', style: 'dim' },
  quiet: { words: 'quiet', style: 'dim' },
};

const ROLES: Record<Role, string> = {
  lead: 'lead',
  subAgent: 'sub-agent',
  fork: 'fork',
  workflowAgent: 'workflow agent',
  teammate: 'teammate',
};

/** Plain where the output is no terminal, or `NO_COLOR` is set. */
function paint(style: Style | undefined, text: string): string {
  return style && process.stdout.hasColors?.() ? styleText(style, text) : text;
}

function age(sinceMs: number, nowMs: number): string {
  const seconds = Math.max(0, Math.floor((nowMs - sinceMs) / 1000));
  if (seconds < 60) return `${seconds} s`;
  return seconds < 3600 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}

function doing({ asks, asksGuessed, act, tool }: AgentView): string {
  const what = asks === 'plan' ? 'plan approval' : (asks ?? act ?? '');
  return `${what}${asksGuessed ? '?' : ''}${tool ? ` (${tool})` : ''}`;
}

function rowOf(team: TeamView, agent: AgentView, nowMs: number): string[] {
  const isLead = agent.role === 'lead';
  const progress = isLead && team.plan ? `, ${team.plan.done} of ${team.plan.total} done` : '';
  const who = `${agent.label ?? ROLES[agent.role]}${agent.phase ? ` [${agent.phase}]` : ''}${progress}`;
  const cells = [isLead ? team.name : '', isLead ? team.cli : '', who, STATES[agent.state].words, doing(agent)];
  return [...cells, age(agent.sinceMs, nowMs)].map(plainText);
}

function headline({ counts, today }: Snapshot): string {
  const asking = `${counts.needsAnswer} ${counts.needsAnswer === 1 ? 'needs' : 'need'} your answer`;
  return [
    `${counts.working} working`,
    paint(counts.needsAnswer ? STATES.needsAnswer.style : undefined, asking),
    ...(counts.mayNeedAnswer ? [`${counts.mayNeedAnswer} may need one`] : []),
    `${today.finishedRequests} finished today`,
  ].join(' · ');
}

function body({ teams, sources }: Snapshot, nowMs: number): string[] {
  if (teams.length === 0) {
    const places = sources.map(
      ({ folder, found, logs }) => `  ${plainText(folder)} (${found ? `logs: ${logs}` : 'not found'})`,
    );
    return ['No session is running. Looked in:', ...places, 'Try `bullpen demo` to see a busy office.'];
  }
  const agents = teams.flatMap((team) => team.agents.map((agent) => ({ team, agent })));
  const rows = [
    ['TEAM', 'CLI', 'AGENT', 'STATE', 'DOING', 'FOR'],
    ...agents.map(({ team, agent }) => rowOf(team, agent, nowMs)),
  ];
  const styles = ['bold' as const, ...agents.map(({ agent }) => STATES[agent.state].style)];
  return tableLines(rows, process.stdout.columns || WIDTH_WHEN_PIPED).map((line, row) => paint(styles[row], line));
}

export function statusText(snapshot: Snapshot, nowMs: number): string {
  const { skippedRecords } = snapshot;
  const skipped = skippedRecords ? ['', paint('dim', `Records of an unknown kind, skipped: ${skippedRecords}`)] : [];
  return [headline(snapshot), '', ...body(snapshot, nowMs), ...skipped].join('\n');
}
