import type { RunsAnswers, RunsResults } from '../../api/runs.ts';
import type { CallContext, Source, SourceContext } from '../source.ts';

export interface RunsSource extends Source {
  planned(): RunsResults['plannedChanges'];
}

export function runsSource(_context: SourceContext): RunsSource {
  return { planned: () => ({ changes: [], activity: [] }) };
}

export function runsCalls({ feeds }: CallContext): RunsAnswers {
  return {
    plannedChanges: async ({ lens }) =>
      feeds.running(lens.demo)?.office?.sources.runs.planned() ?? { changes: [], activity: [] },
  };
}
