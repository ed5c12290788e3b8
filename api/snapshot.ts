import type { OfficeView, TeamView } from '../office/view-types.ts';

export const DEMO_SCENES = ['small', 'busy'] as const;
export type DemoScene = (typeof DEMO_SCENES)[number];

/** A folder that Bullpen looks in. */
export interface Source {
  cli: string;
  folder: string;
  found: boolean;
  logs: number;
}

/** A file that could not be read, in whole or in part. It never holds the file's content. */
export interface Problem {
  file: string;
  cause: 'brokenLine' | 'lineTooLong' | 'unreadable' | 'unwatchable';
  /** The system's error code, such as `EACCES`. */
  code?: string;
  /** The first line affected. */
  line?: number;
  count: number;
}

export interface Snapshot extends OfficeView {
  sources: Source[];
  problems: Problem[];
  /** Records of a kind or shape that Bullpen does not know. */
  skippedRecords: number;
  /** Fields that it does not know, in records that it does. */
  skippedFields: number;
  /** True until the logs found at the start have been read. */
  loading: boolean;
  masked: boolean;
  demo?: DemoScene;
}

/** What changed since the last patch. An unchanged team is sent as its id. The first patch holds everything. */
export type SnapshotPatch = Partial<Omit<Snapshot, 'teams'>> & { teams?: (TeamView | string)[] };

/** Unchanged parts keep their identity, so the page can skip them. */
export function applyPatch(snapshot: Snapshot | undefined, patch: SnapshotPatch): Snapshot {
  const known = new Map(snapshot?.teams.map((team) => [team.id, team]));
  const teams = patch.teams?.map((team) => (typeof team === 'string' ? known.get(team) : team));
  return { ...snapshot, ...patch, teams: teams ?? snapshot?.teams } as Snapshot;
}

/** Returns a function that turns each next snapshot into a patch, or into nothing if it changed nothing. */
export function createPatcher(): (snapshot: Snapshot) => SnapshotPatch | undefined {
  let sent = new Map<string, string>();
  return ({ teams, ...rest }) => {
    const earlier = sent;
    sent = new Map();
    const changed = (key: string, value: unknown): boolean => {
      sent.set(key, JSON.stringify(value));
      return sent.get(key) !== earlier.get(key);
    };
    const patch: SnapshotPatch = Object.fromEntries(Object.entries(rest).filter(([key, value]) => changed(key, value)));
    const entries = teams.map((team) => (changed(`team ${team.id}`, team) ? team : team.id));
    const ids = teams.map((team) => team.id);
    if (changed('teams', ids) || entries.some((entry) => typeof entry !== 'string')) patch.teams = entries;
    return Object.keys(patch).length > 0 ? patch : undefined;
  };
}
