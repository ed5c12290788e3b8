import type { ChangesAnswers } from '../../api/changes.ts';
import type { CallContext, Source, SourceContext } from '../source.ts';

export function changesSource(_context: SourceContext): Source {
  return {};
}

export function changesCalls(_context: CallContext): ChangesAnswers {
  return {};
}
