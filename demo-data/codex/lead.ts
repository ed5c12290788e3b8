import type { Failure, Lead, Team } from '../agent.ts';
import { FAILURES, planWith } from '../phrases.ts';
import type { Task } from '../projects.ts';
import { MINUTE, type Script, SECOND } from '../script.ts';
import { CodexAgent } from './agent.ts';

class CodexLead extends CodexAgent implements Lead {
  prompt(task: Task): void {
    const { rollout, atMs } = this;
    if (rollout.isEmpty) {
      this.writeHeader({ source: 'cli', thread_source: 'user' });
      this.script.append(
        atMs,
        () => '.codex/session_index.jsonl',
        (clock) => ({ id: rollout.id, thread_name: this.team.title, updated_at: clock(atMs) }),
      );
    }
    this.reply = task.reply;
    this.startTurn();
    const content = [{ type: 'text', text: task.prompt }];
    rollout.item(atMs, { type: 'UserMessage', id: rollout.newId('msg'), content });
    this.atMs += 800;
  }

  updatePlan(done: number): void {
    this.call({ name: 'update_plan', input: { plan: planWith(done) } });
  }

  fail(failure: Failure): void {
    if (failure === 'rateLimit') this.exhaustLimit();
    const code = failure === 'rateLimit' ? 'usage_limit_exceeded' : 'internal_server_error';
    this.completeTurn({ last_agent_message: null, error: { message: FAILURES[failure], codex_error_info: code } });
    this.script.totals.failedRequests++;
  }

  leave(): void {
    // Codex logs nothing when it quits: the thread just falls silent.
  }

  private exhaustLimit(): void {
    const resetsAtMs = this.atMs + MINUTE;
    this.rollout.record(this.atMs, 'event_msg', (clock) => {
      const resetsAt = Math.floor(clock(resetsAtMs).getTime() / SECOND);
      const primary = { used_percent: 100, window_minutes: 300, resets_at: resetsAt };
      return { type: 'token_count', info: null, rate_limits: { limit_id: 'codex', primary, secondary: null } };
    });
  }
}

export function openCodexTeam(script: Script, team: Team): Lead {
  script.totals.teams++;
  return new CodexLead(script, team, team.startsAtMs);
}
