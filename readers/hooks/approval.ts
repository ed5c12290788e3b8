import { basename } from 'node:path';
import type { Child } from '../liveness/system.ts';

// No hook fires on approval. But the approved command starts as a child of the process that asked.

const SHELL_FLAG = /^-l?c$/;

interface Asked {
  command: string;
  atMs: number;
  threadMark?: { value: string };
}

const wordsOf = (text: string): string[] => text.split(/[\s;&|()<>"'\\]+/).filter(Boolean);

function runs({ args }: Child, command: string): boolean {
  const flag = args.findIndex((arg) => SHELL_FLAG.test(arg));
  if (flag > 0 && args.slice(flag + 1).join(' ') === command.trim()) return true;
  if (args.includes(command)) return true;
  // Claude Code sets its shell up first, and then has it `eval` the command in quotes.
  const evaluated = / && eval (.*?)(?: \\?< \/dev\/null)? && pwd /s.exec(args.join(' '))?.[1];
  if (evaluated) return wordsOf(evaluated).join(' ') === wordsOf(command).join(' ');

  // A shell replaces itself with its last command, and a script stands behind its interpreter.
  const asked = new Set(wordsOf(command).flatMap((word) => [word, basename(word)]));
  const running = wordsOf(args.join(' '));
  const program = running.slice(0, 2).findLastIndex((word) => asked.has(basename(word)));
  const expands = flag < 0 && /[$*?~`{]/.test(command);
  return program >= 0 && (expands || running.slice(program + 1).every((word) => asked.has(word)));
}

/** One server runs the commands of many threads, so a child counts only if it fits one prompt and no other. */
export function approvedAmong<Prompt extends Asked>(prompts: readonly Prompt[], children: readonly Child[]): Prompt[] {
  return children.flatMap((child) => {
    const fitting = prompts.filter(
      ({ command, atMs, threadMark }) =>
        child.startedAtMs >= atMs && (child.mark ?? threadMark?.value) === threadMark?.value && runs(child, command),
    );
    return fitting.length === 1 ? fitting : [];
  });
}
