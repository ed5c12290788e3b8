import type { Agent } from '../agent.ts';
import { JOBS } from '../phrases.ts';
import { nth } from '../random.ts';
import type { ClaudeLead } from './lead.ts';

const PHASES = ['Survey', 'Fix', 'Verify'];

/**
 * Starts a workflow with `sizes[n]` agents in its nth phase. `perform` scripts each of them to its end, and a phase
 * begins when the one before is over.
 */
export function runWorkflow(lead: ClaudeLead, sizes: number[], perform: (agent: Agent, phase: number) => void): void {
  const { script, session, promptedAtMs } = lead;
  const { random, totals } = script;
  const runId = `wf_${random.hex(8)}-${random.hex(3)}`;
  const taskId = `w${random.hex(8)}`;
  const workflowName = `${session.team.project.name}-review`;
  const folder = `workflows/${runId}/`;
  const journal = (atMs: number, entry: object): void =>
    script.append(
      atMs,
      () => `${session.path}/subagents/${folder}journal.jsonl`,
      () => entry,
    );

  lead.call({
    name: 'Workflow',
    input: { script: `export const meta = { name: '${workflowName}' };` },
    result: { status: 'async_launched', taskId, taskType: 'local_workflow', workflowName, runId },
  });
  journal(lead.atMs, { type: 'launched' });

  const run = { atMs: lead.atMs };
  for (const [index, size] of sizes.entries()) {
    const phase = nth(PHASES, index);
    let startsAtMs = run.atMs;
    for (let place = 0; place < size; place++) {
      const { label, reply } = nth(JOBS, totals.workflowAgents++);
      const agentId = `a${random.hex(16)}`;
      const key = `v2:${random.hex(16)}`;
      const meta = {
        agentType: 'workflow-subagent',
        description: label,
        workflowPhase: phase,
        spawnDepth: 1,
        requestShape: 'foreground',
        inWorkflowRun: true,
      };
      startsAtMs += place === 0 ? 50 : random.within([600, 1400]);
      const agent = lead.addMember(startsAtMs, { agentId, meta, folder }, (member) => {
        member.endTurn(reply);
        journal(member.atMs, { type: 'result', key, agentId, result: reply });
      });
      journal(startsAtMs, { type: 'started', key, agentId, label, phase });
      // The first record carries the time of the person's prompt.
      agent.transcript.user(promptedAtMs, session.team.title, { rowSource: 'recorded' }, startsAtMs);
      agent.transcript.user(startsAtMs, label, { rowSource: 'recorded' });
      agent.atMs += 500;
      if (index > 0) totals.passes++;
      perform(agent, index);
      run.atMs = Math.max(run.atMs, agent.atMs);
    }
  }

  const phases = sizes.map((_, index) => ({ title: nth(PHASES, index) }));
  script.write(
    run.atMs,
    () => `${session.path}/workflows/${runId}.json`,
    (clock) => ({ runId, timestamp: clock(run.atMs), taskId, workflowName, status: 'completed', phases }),
  );
  lead.background.push({ kind: 'workflow', id: taskId, work: run });
}
