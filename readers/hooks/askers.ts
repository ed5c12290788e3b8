import type { Ask } from '../../office/words.ts';
import { callOf } from '../claude-code/calls.ts';
import { memberId } from '../claude-code/transcript-state.ts';
import { scopeOf } from '../roots.ts';

/** What a CLI puts in the environment of the commands that one thread runs. */
export interface ThreadMark {
  variable: string;
  value: string;
}

export interface Asker {
  agent: string;
  /** Set for a CLI whose files do not show an approval. */
  threadMark?: ThreadMark;
  /** For tools that ask for something other than a permission. */
  asksOf?(tool: string): Ask | undefined;
}

/** Whom a hook's ids mean. Undefined for a CLI that this version does not know. */
export function askerOf(cli: string, session: string, member: string | undefined): Asker | undefined {
  const scope = scopeOf(cli);
  if (cli === 'claude-code') {
    return { agent: member ? memberId({ scope }, member) : scope(session), asksOf: (tool) => callOf('', tool).asks };
  }
  const thread = member ?? session;
  return cli === 'codex'
    ? { agent: scope(thread), threadMark: { variable: 'CODEX_THREAD_ID', value: thread } }
    : undefined;
}
