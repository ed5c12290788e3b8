import { z } from 'zod';
import type { Arrival, DesktopAbilities, PageCommand } from './desktop.ts';
import type { HookChange, HookStatus } from './hooks.ts';
import { DEMO_SCENES, type SnapshotPatch } from './snapshot.ts';

export const settingsSchema = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  language: z.enum(['system', 'en', 'ko']),
  mask: z.boolean(),
  /** Read beside the default folders. Each is a home folder, or one CLI's own folder. */
  extraFolders: z.array(z.string().min(1).max(4096)).max(32),
  /** The program that opens a folder, with any arguments. */
  editor: z.string().trim().min(1).max(1024),
  /** An Electron accelerator that goes to the most urgent item. Empty for none. */
  shortcut: z.string().max(64),
  notifyWaits: z.boolean(),
  /** For requests that took over two minutes. */
  notifyFinished: z.boolean(),
  /** Once, for a wait that has lasted ten minutes. */
  remind: z.boolean(),
  sound: z.boolean(),
  closeToTray: z.boolean(),
  startAtLogin: z.boolean(),
});
export type Settings = z.infer<typeof settingsSchema>;

/** Which office a page looks at, and how. */
export const lensSchema = z.strictObject({ mask: z.boolean(), demo: z.enum(DEMO_SCENES).optional() });
export type Lens = z.infer<typeof lensSchema>;

export interface Welcome {
  settings: Settings;
  /** Why the settings file could not be used, if so. */
  settingsFault?: string;
  /** The demo that Bullpen was started with. */
  demo?: Lens['demo'];
}

const id = z.string().max(512);
const ofTeam = z.strictObject({ lens: lensSchema, teamId: id });
const hookAction = z.strictObject({ action: z.enum(['install', 'uninstall']) });

/** What an item asks for or ends with. `hooksWouldHelp` is set when the log lacks it and a hook would give it. */
export interface ItemPeek {
  text?: string;
  hooksWouldHelp?: boolean;
}

/** The app's own window may make every call. A browser may only make those that change nothing. */
export const CALLS = {
  welcome: { changes: false, input: z.strictObject({}) },
  peekResult: { changes: false, input: z.strictObject({ lens: lensSchema, requestId: id }) },
  peekItem: { changes: false, input: z.strictObject({ lens: lensSchema, itemId: id }) },
  resumeCommand: { changes: false, input: ofTeam },
  goThere: { changes: true, input: ofTeam },
  openInEditor: { changes: true, input: ofTeam },
  markSeen: { changes: true, input: z.strictObject({ lens: lensSchema, teamIds: z.array(id).max(10_000) }) },
  snooze: {
    changes: true,
    input: z.strictObject({ lens: lensSchema, itemId: id, minutes: z.number().min(0).max(10_080) }),
  },
  hookStatus: { changes: false, input: z.strictObject({}) },
  // It writes nothing, but it quotes the user's settings.
  planHooks: { changes: true, input: hookAction },
  applyHooks: { changes: true, input: hookAction },
  saveSettings: { changes: true, input: settingsSchema.partial().strict() },
} as const;

export interface CallResults {
  welcome: Welcome;
  /** The first sentence of the reply that ended a request. Null when masked, or when the log no longer has it. */
  peekResult: string | null;
  /** The full command or question of a wait, or the last paragraph of a result. Empty when masked. */
  peekItem: ItemPeek;
  /** For a shell. Null when masked, or while the session still runs. */
  resumeCommand: string | null;
  /** Also clears the team's finished item, if it gets the user there. */
  goThere: Arrival;
  /** Rejects with a message that names the cause. */
  openInEditor: null;
  /** Clears these teams' finished items and deaths. */
  markSeen: null;
  /** Zero minutes wakes the item. */
  snooze: null;
  hookStatus: HookStatus[];
  planHooks: HookChange[];
  applyHooks: HookChange[];
  /** Rejects with a message that names the cause, such as a folder that does not exist. */
  saveSettings: Settings;
}

export type CallName = keyof typeof CALLS;
export type CallInput<Name extends CallName> = z.infer<(typeof CALLS)[Name]['input']>;

/** The host as a page sees it, whether over IPC or HTTP. */
export interface Bridge {
  call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallResults[Name]>;
  /** `onLost` fires when the link drops; the next patch after it is a whole snapshot. Returns how to stop. */
  watch(lens: Lens, onPatch: (patch: SnapshotPatch) => void, onLost: () => void): () => void;
}

/** What the preload script puts on `window.bullpen`. */
export interface WindowBridge extends Bridge {
  /** Opens the system's folder picker. */
  chooseFolder(): Promise<string | null>;
  abilities(): Promise<DesktopAbilities>;
  /** Opens the mini window, or closes it if it is open. */
  toggleMini(): void;
  /** Brings the main window up, on this team if one is given, to say why going there fell short. */
  showMain(teamId?: string, arrival?: Arrival): void;
  /** Returns how to stop. */
  onCommand(listener: (command: PageCommand) => void): () => void;
}

export function isCallName(name: unknown): name is CallName {
  return typeof name === 'string' && Object.hasOwn(CALLS, name);
}

export type Answers = { [Name in CallName]: (input: CallInput<Name>) => Promise<CallResults[Name]> };
