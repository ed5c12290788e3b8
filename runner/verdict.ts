import { CATEGORIES } from '../readers/ledger/names.ts';

const MAX_FINDINGS = 100;

export const HOW_TO_JUDGE = `End your reply with one line for each finding, and then the verdict, in exactly this form:
FINDING <blocker or note> <${CATEGORIES.join(', ')}>: <what is wrong>
VERDICT <pass or fail>`;

// Models dress these lines up as Markdown, so marks around the words are passed over.
const FINDING = /^[\W\d_]{0,12}FINDING[\W_]{1,8}(blocker|note)[\W_]{1,8}([a-z]+)/gim;
const VERDICT = /^[\W_]{0,12}VERDICT[\W_]{1,8}(pass|fail)(?:e[ds]|s)?(?![a-z]| or )/gim;

export interface Verdict {
  result: 'pass' | 'fail';
  findings: { category: string; severity: 'blocker' | 'note' }[];
}

/** Only listed words are taken from a reply, so none of its content reaches the ledger. */
export function verdictIn(reply: string): Verdict | undefined {
  const result = [...reply.matchAll(VERDICT)].at(-1)?.[1]?.toLowerCase() as Verdict['result'] | undefined;
  const findings = [...reply.matchAll(FINDING)].slice(0, MAX_FINDINGS).map(([, severity = '', category = '']) => ({
    category: CATEGORIES.find((known) => known === category.toLowerCase()) ?? 'other',
    severity: severity.toLowerCase() as 'blocker' | 'note',
  }));
  return result && { result, findings };
}
