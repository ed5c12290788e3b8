import { type Answers, CALLS, type Settings } from '../api/calls.ts';
import type { Host } from '../api/host.ts';
import type { DemoScene, Snapshot } from '../api/snapshot.ts';
import type { Root } from '../readers/roots.ts';
import { Feeds } from './feeds.ts';
import { checkFolder, rootsToRead } from './folders.ts';
import { LiveOffice } from './live-office.ts';
import { createSnapshotMask } from './mask.ts';
import { DATA_FOLDER, SETTINGS_FILE } from './paths.ts';
import { queueCalls } from './queue-calls.ts';
import { readSettings, writeSettings } from './settings/settings-file.ts';

export interface HostOptions {
  /** Read these instead of the usual folders. */
  homes: string[];
  demo?: DemoScene;
}

export function currentSettings(): Settings {
  return readSettings(SETTINGS_FILE).settings;
}

export function settingsFault(): string | undefined {
  return readSettings(SETTINGS_FILE).fault;
}

export function currentRoots(homes: readonly string[]): Root[] {
  return rootsToRead(homes, currentSettings().extraFolders);
}

/** The office as it is now, read once. */
export async function readOffice(homes: readonly string[]): Promise<Snapshot> {
  const office = new LiveOffice(currentRoots(homes), DATA_FOLDER);
  await office.load();
  return office.snapshot();
}

export function createHost(options: HostOptions): Host & { reopen(options: HostOptions): void } {
  let { homes, demo } = options;
  const mask = createSnapshotMask();
  const feeds = new Feeds(() => currentRoots(homes));
  const settingsListeners = new Set<(settings: Settings) => void>();
  const hooks = () => import('./hooks/index.ts');

  const answers: Answers = {
    ...queueCalls(feeds, () => currentSettings().editor),

    hookStatus: async () => (await hooks()).hookStatus(currentRoots(homes), DATA_FOLDER),
    planHooks: async ({ action }) => (await hooks()).planHooks(action, currentRoots(homes), DATA_FOLDER),
    applyHooks: async ({ action }) => (await hooks()).applyHooks(action, currentRoots(homes), DATA_FOLDER),

    async welcome() {
      const { settings, fault } = readSettings(SETTINGS_FILE);
      return { settings, settingsFault: fault, demo };
    },

    async saveSettings(changes) {
      // One that was added earlier may be on a drive that is unplugged now.
      const earlier = currentSettings().extraFolders;
      const folders = changes.extraFolders?.map((folder) => (earlier.includes(folder) ? folder : checkFolder(folder)));
      writeSettings(SETTINGS_FILE, folders ? { ...changes, extraFolders: [...new Set(folders)] } : changes);
      if (folders) feeds.rereadFolders();
      const settings = currentSettings();
      for (const listener of settingsListeners) listener(settings);
      return settings;
    },
  };

  // Reading starts now, beside whatever the caller still has to set up.
  feeds.start(demo);

  return {
    call: async (name, input) => answers[name](CALLS[name].input.parse(input) as never),

    watch: (lens, onSnapshot) =>
      feeds.watch(lens.demo, (snapshot) => onSnapshot({ ...(lens.mask ? mask(snapshot) : snapshot), demo: lens.demo })),

    onSettings(listener) {
      settingsListeners.add(listener);
      return () => settingsListeners.delete(listener);
    },

    reopen(other) {
      ({ homes, demo } = other);
      feeds.rereadFolders();
    },

    close: () => feeds.close(),
  };
}
