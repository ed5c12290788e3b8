import type { SourceContext } from './source.ts';
import { boardSource } from './wiring/board.ts';
import { changesSource } from './wiring/changes.ts';
import { remoteSource } from './wiring/remote.ts';
import { replaySource } from './wiring/replay.ts';
import { runsSource } from './wiring/runs.ts';
import { storeSource } from './wiring/store.ts';

const MAKERS = {
  store: storeSource,
  replay: replaySource,
  changes: changesSource,
  runs: runsSource,
  board: boardSource,
  remote: remoteSource,
};

export type Sources = { [Name in keyof typeof MAKERS]: ReturnType<(typeof MAKERS)[Name]> };

export function createSources(context: SourceContext): Sources {
  return Object.fromEntries(Object.entries(MAKERS).map(([name, make]) => [name, make(context)])) as Sources;
}
