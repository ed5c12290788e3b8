import type { RunsAnswers } from '../../api/runs.ts';
import type { CallContext, Source, SourceContext } from '../source.ts';

export function runsSource(_context: SourceContext): Source {
  return {};
}

export function runsCalls(_context: CallContext): RunsAnswers {
  return {};
}
