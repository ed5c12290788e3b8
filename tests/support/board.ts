import { appendFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './scratch.ts';

export const aTicket = (id, more = {}) => ({ id, title: `Title of ${id}`, phase: 'planning', ...more });

export function aQuestion(id, decision = {}, more = {}) {
  return {
    from: 'Lead',
    to: 'Owner',
    channel: 'decisions',
    message: `What about ${id}?`,
    decision: { id, options: ['approve', 'override'], default: 'approve', status: 'pending', ...decision },
    ...more,
  };
}

/** Writes a board's files. A string is saved as it is. */
export function boardFiles(project = join(scratchFolder(), 'orchard')) {
  const folder = join(project, 'tickets');
  const chat = join(folder, 'agent_chat.ndjson');
  mkdirSync(folder, { recursive: true });
  return {
    project,
    folder,
    chat,
    save: (name, content) =>
      writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content, null, 2)),
    say: (...lines) => appendFileSync(chat, lines.map((line) => `${JSON.stringify(line)}\n`).join('')),
    size: () => statSync(chat).size,
    /** Throws if any line is not whole. */
    lines: () =>
      readFileSync(chat, 'utf8')
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}
