import type { BoardAnswers } from '../../api/board.ts';
import type { CallContext, Source, SourceContext } from '../source.ts';

export function boardSource(_context: SourceContext): Source {
  return {};
}

export function boardCalls(_context: CallContext): BoardAnswers {
  return {};
}
