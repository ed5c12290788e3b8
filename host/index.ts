import { CALLS, type CallInput, type CallName, type CallResults, type Lens } from '../api/calls.ts';
import type { Host } from '../api/host.ts';
import type { DemoScene, Snapshot } from '../api/snapshot.ts';
import { Feed } from './feed.ts';
import { checkFolder, rootsToRead } from './folders.ts';
import { LiveOffice } from './live-office.ts';
import { createSnapshotMask } from './mask.ts';
import { SETTINGS_FILE } from './paths.ts';
import { firstSentence } from './peeks.ts';
import { readSettings, writeSettings } from './settings/settings-file.ts';

/** A page that changes its lens is away for a moment, and should come back to the same demo. */
const DEMO_LINGERS_MS = 3000;

export interface HostOptions {
  /** Read these instead of the usual folders. */
  homes: string[];
  demo?: DemoScene;
}

function currentRoots(homes: readonly string[]): ReturnType<typeof rootsToRead> {
  return rootsToRead(homes, readSettings(SETTINGS_FILE).settings.extraFolders);
}

/** The office as it is now, read once. */
export async function readOffice(homes: readonly string[]): Promise<Snapshot> {
  const office = new LiveOffice(currentRoots(homes));
  await office.load();
  return office.snapshot();
}

export function createHost({ homes, demo }: HostOptions): Host {
  const mask = createSnapshotMask();
  const feeds = new Map<Lens['demo'], { feed: Feed; stopDemo?: Promise<() => void> }>();

  function feedFor(scene: Lens['demo']): Feed {
    const known = feeds.get(scene)?.feed;
    if (known) return known;
    const feed = new Feed();
    feeds.set(scene, { feed, stopDemo: scene && playInto(feed, scene) });
    if (!scene) feed.read(currentRoots(homes));
    return feed;
  }

  async function closeFeed(scene: Lens['demo']): Promise<void> {
    const { feed, stopDemo } = feeds.get(scene) ?? {};
    feeds.delete(scene);
    const stop = await stopDemo;
    await feed?.close();
    stop?.();
  }

  const answers: { [Name in CallName]: (input: CallInput<Name>) => Promise<CallResults[Name]> } = {
    async welcome() {
      const { settings, fault } = readSettings(SETTINGS_FILE);
      return { settings, settingsFault: fault, demo };
    },

    async peekResult({ lens, requestId }) {
      const reply = lens.mask ? undefined : await feeds.get(lens.demo)?.feed.peekReply(requestId);
      return (reply && firstSentence(reply)) ?? null;
    },

    async saveSettings(changes) {
      // One that was added earlier may be on a drive that is unplugged now.
      const earlier = readSettings(SETTINGS_FILE).settings.extraFolders;
      const folders = changes.extraFolders?.map((folder) => (earlier.includes(folder) ? folder : checkFolder(folder)));
      writeSettings(SETTINGS_FILE, folders ? { ...changes, extraFolders: [...new Set(folders)] } : changes);
      if (folders) feeds.get(undefined)?.feed.read(currentRoots(homes));
      return readSettings(SETTINGS_FILE).settings;
    },
  };

  // Reading starts now, beside whatever the caller still has to set up.
  feedFor(demo);

  return {
    async call(name, input) {
      return answers[name](CALLS[name].input.parse(input) as never);
    },

    watch(lens, onSnapshot) {
      const feed = feedFor(lens.demo);
      const unsubscribe = feed.subscribe((snapshot) =>
        onSnapshot({ ...(lens.mask ? mask(snapshot) : snapshot), demo: lens.demo }),
      );
      const closeIfUnwatched = (): unknown =>
        !feed.isWatched && feeds.get(lens.demo)?.feed === feed && closeFeed(lens.demo);
      return () => {
        unsubscribe();
        if (lens.demo) setTimeout(closeIfUnwatched, DEMO_LINGERS_MS).unref();
      };
    },

    async close() {
      await Promise.all([...feeds.keys()].map(closeFeed));
    },
  };
}

async function playInto(feed: Feed, scene: DemoScene): Promise<() => void> {
  const { home, stop } = (await import('./demo.ts')).startDemo(scene);
  feed.read(rootsToRead([home], []));
  return stop;
}
