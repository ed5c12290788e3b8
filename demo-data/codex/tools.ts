import { type Ask, LONGEST_ACT_MS } from '../agent.ts';
import { COMMANDS, GUARDED_COMMANDS, QUESTIONS } from '../phrases.ts';
import type { Project } from '../projects.ts';
import type { Random } from '../random.ts';

export interface ToolCall {
  name: string;
  namespace?: string;
  /** Text goes to a custom tool, and an object to a function. */
  input: string | object;
  durationMs?: number;
  /** What `item_completed` says when the call ends. */
  item?: object;
}

function command(cmd: string, type: 'read' | 'unknown', durationMs?: number, more?: object): ToolCall {
  const item = {
    type: 'CommandExecution',
    command: ['/bin/bash', '-lc', cmd],
    parsed_cmd: [{ type, cmd }],
    status: 'completed',
    exit_code: 0,
  };
  return { name: 'exec_command', input: { cmd, ...more }, durationMs, item };
}

export function toolFor(act: 'read' | 'write' | 'run', project: Project, random: Random): ToolCall {
  const path = random.pick(project.files);
  switch (act) {
    case 'read':
      return command(`cat ${path}`, 'read');
    case 'run':
      return command(random.pick(COMMANDS), 'unknown', random.within([800, LONGEST_ACT_MS]));
    case 'write':
      return {
        name: 'apply_patch',
        input: `*** Begin Patch\n*** Update File: ${path}\n@@\n-limit = 10\n+limit = 20\n*** End Patch`,
        item: { type: 'FileChange', changes: { [path]: { type: 'update' } }, status: 'completed' },
      };
  }
}

/** Codex logs no approval prompt, so a permission is only a "may need" until the call is overdue, after 33 s. */
export function toolThatAsks(ask: Ask, durationMs: number, random: Random): ToolCall {
  if (ask === 'permission') {
    const escalated = { sandbox_permissions: 'require_escalated', yield_time_ms: 30_000 };
    return command(random.pick(GUARDED_COMMANDS), 'unknown', durationMs, escalated);
  }
  const options = [{ label: 'Yes' }, { label: 'No' }];
  const questions = [{ id: 'scope', header: 'Scope', question: random.pick(QUESTIONS), options }];
  return { name: 'request_user_input', namespace: 'message_user', input: { questions }, durationMs };
}
