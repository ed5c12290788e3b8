import { join } from 'node:path';
import type { Settings } from '../api/calls.ts';
import { hash } from '../office/hash.ts';
import type { Root } from '../readers/roots.ts';
import { rootsToRead } from './folders.ts';
import { DATA_FOLDER, SETTINGS_FILE } from './paths.ts';
import { readSettings } from './settings/settings-file.ts';
import type { Site } from './source.ts';

export function currentSettings(): Settings {
  return readSettings(SETTINGS_FILE).settings;
}

export function settingsFault(): string | undefined {
  return readSettings(SETTINGS_FILE).fault;
}

export function currentRoots(homes: readonly string[]): Root[] {
  return rootsToRead(homes, currentSettings().extraFolders);
}

function nameOf(roots: readonly Root[]): string {
  return roots
    .map(({ folder }) => folder)
    .sort()
    .join('\n');
}

/** Other people's folders get a history of their own, so that they never mix with the user's. */
export function currentSite(homes: readonly string[], hasPages = false): Site {
  const roots = currentRoots(homes);
  const isOwn = homes.length === 0 || nameOf(roots) === nameOf(currentRoots([]));
  const storeFile = join(DATA_FOLDER, isOwn ? 'history.db' : `history-${hash(nameOf(roots)).toString(36)}.db`);
  return {
    roots,
    dataFolder: DATA_FOLDER,
    storeFile,
    kind: isOwn ? 'own' : 'named',
    hasPages,
    settings: currentSettings,
  };
}

/** The user's own changes have no place among other people's sessions. */
export function ledgerFolder({ kind, dataFolder }: Site): string | undefined {
  return kind === 'named' ? undefined : dataFolder;
}

export function demoSite(home: string): Site {
  const dataFolder = join(home, 'bullpen');
  const storeFile = join(dataFolder, 'history.db');
  return {
    roots: rootsToRead([home], []),
    dataFolder,
    storeFile,
    kind: 'demo',
    hasPages: true,
    settings: currentSettings,
  };
}
