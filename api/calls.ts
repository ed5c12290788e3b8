import { z } from 'zod';
import { DEMO_SCENES, type SnapshotPatch } from './snapshot.ts';

export const settingsSchema = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  language: z.enum(['system', 'en', 'ko']),
  mask: z.boolean(),
  /** Read beside the default folders. Each is a home folder, or one CLI's own folder. */
  extraFolders: z.array(z.string().min(1).max(4096)).max(32),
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

/** The app's own window may make every call. A browser may only make those that change nothing. */
export const CALLS = {
  welcome: { changes: false, input: z.strictObject({}) },
  peekResult: { changes: false, input: z.strictObject({ lens: lensSchema, requestId: z.string().max(512) }) },
  saveSettings: { changes: true, input: settingsSchema.partial().strict() },
} as const;

export interface CallResults {
  welcome: Welcome;
  /** The first sentence of the reply that ended a request. Null when masked, or when the log no longer has it. */
  peekResult: string | null;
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
}

export function isCallName(name: unknown): name is CallName {
  return typeof name === 'string' && Object.hasOwn(CALLS, name);
}
