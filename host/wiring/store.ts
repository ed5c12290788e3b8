import type { Source, SourceContext } from '../source.ts';

export function storeSource(_context: SourceContext): Source {
  return {};
}
