import type { HistoryAnswers } from '../../api/history.ts';
import type { CallContext } from '../source.ts';

export function historyCalls(_context: CallContext): HistoryAnswers {
  return {};
}
