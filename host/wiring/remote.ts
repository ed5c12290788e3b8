import type { RemoteAnswers } from '../../api/remote.ts';
import type { CallContext, Source, SourceContext } from '../source.ts';

export function remoteSource(_context: SourceContext): Source {
  return {};
}

export function remoteCalls(_context: CallContext): RemoteAnswers {
  return {};
}
