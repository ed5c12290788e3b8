import type { ShareAnswers } from '../../api/share.ts';
import type { CallContext } from '../source.ts';

export function shareCalls(_context: CallContext): ShareAnswers {
  return {};
}
