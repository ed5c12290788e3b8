import type { ReplayAnswers } from '../../api/replay.ts';
import type { CallContext, Source, SourceContext } from '../source.ts';

export function replaySource(_context: SourceContext): Source {
  return {};
}

export function replayCalls(_context: CallContext): ReplayAnswers {
  return {};
}
