import { homedir } from 'node:os';
import type { PlannedChange } from '../../api/runs.ts';
import { foldersOf } from '../../office/earlier.ts';
import type { Office } from '../../office/state.ts';
import { locate, type Place, realFolder } from '../../readers/git/locate.ts';

const MAX_REPOSITORIES = 40;

/** The repositories of planned changes and of today's sessions on this machine, the latest first. */
export function placesOfWork(office: Office, planned: readonly PlannedChange[]): Place[] {
  const workedIn = [...foldersOf(office.values())].sort(([, a], [, b]) => b - a).map(([folder]) => folder);
  const folders = new Set([...planned.map(({ repository }) => repository), ...workedIn]);
  const places = [...folders].flatMap((folder) => (folder && locate(folder)) || []);
  // A home folder under version control is not the project of everything in it.
  const home = realFolder(homedir());
  const distinct = new Map(places.filter(({ folder }) => folder !== home).map((place) => [place.gitFolder, place]));
  return [...distinct.values()].slice(0, MAX_REPOSITORIES);
}
