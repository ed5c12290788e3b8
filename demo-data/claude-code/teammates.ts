import type { Job } from '../phrases.ts';
import type { ClaudeAgent } from './agent.ts';
import type { ClaudeLead } from './lead.ts';

export function sendMessage(sender: ClaudeAgent, from: string, to: string, message: string): void {
  sender.call({
    name: 'SendMessage',
    input: { to, message },
    result: { success: true, routing: { sender: from, target: `@${to}` } },
  });
}

/** Starts an in-process teammate called `job.name`, which reports by a message to the lead. */
export function addTeammate(lead: ClaudeLead, { name, label, reply }: Job): ClaudeAgent {
  const { session, script } = lead;
  const agentId = `a${name}-${script.random.hex(16)}`;
  const teamName = `session-${session.id.slice(0, 8)}`;
  const meta = {
    agentType: name,
    description: label,
    name,
    spawnDepth: 0,
    requestShape: 'background',
    taskKind: 'in_process_teammate',
    teamName,
  };
  const teammate = lead.addMember(lead.atMs + 50, { agentId, meta }, (member) => {
    sendMessage(member, name, 'team-lead', reply);
    member.atMs += 600;
    member.endTurn(reply);
  });
  const brief = `<teammate-message teammate_id="team-lead">${label}</teammate-message>`;
  teammate.transcript.user(teammate.atMs, brief, { rowSource: 'recorded' });
  teammate.atMs += 500;
  lead.call({
    name: 'Agent',
    input: { description: label, prompt: label, subagent_type: 'general-purpose', name },
    result: { status: 'teammate_spawned', agentId, name, team_name: teamName, tmux_pane_id: 'in-process' },
  });
  lead.background.push({ kind: 'teammate', id: name, work: teammate });
  session.hasTeammates = true;
  script.totals.teammates++;
  return teammate;
}
