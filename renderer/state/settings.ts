import { computed, signal } from '@preact/signals';
import type { Settings } from '../../api/calls.ts';
import { translate } from '../../assets/translations/translate.ts';
import { windowBridge } from '../bridge.ts';
import { parseStoredSettings } from '../logic/stored-settings.ts';

const STORAGE_KEY = 'bullpen.settings';

export const hostSettings = signal<Settings>({ theme: 'system', language: 'system', mask: false, extraFolders: [] });

/** What was chosen on this page, laid over what the host has saved. */
const ownSettings = signal<Partial<Settings>>({});

export const settings = computed<Settings>(() => ({ ...hostSettings.value, ...ownSettings.value }));
export const masked = computed(() => settings.value.mask);

const language = computed(() => settings.value.language);
export const words = computed(() => translate(language.value, navigator.languages));

/** The detail may name a folder. */
export const settingsTrouble = signal<{ kind: 'fault' | 'notSaved'; detail: string }>();

/** Other tabs follow too, so that masking one masks them all. */
export function followStoredSettings(): void {
  if (windowBridge) return;
  const read = (): void => {
    ownSettings.value = parseStoredSettings(localStorage.getItem(STORAGE_KEY));
  };
  try {
    read();
    addEventListener('storage', read);
  } catch {
    // This browser blocks storage. Saving will say so.
  }
}

async function save(change: Partial<Settings>): Promise<void> {
  try {
    if (windowBridge) hostSettings.value = await windowBridge.call('saveSettings', change);
    else localStorage.setItem(STORAGE_KEY, JSON.stringify(ownSettings.value));
    settingsTrouble.value = undefined;
  } catch (error) {
    settingsTrouble.value = { kind: 'notSaved', detail: error instanceof Error ? error.message : String(error) };
  }
}

/** Takes effect at once, and holds even if it cannot be saved: a full disk must not lift the mask. */
export function choose(change: Partial<Omit<Settings, 'extraFolders'>>): void {
  ownSettings.value = { ...ownSettings.value, ...change };
  void save(change);
}

export function toggleMask(): void {
  choose({ mask: !masked.value });
}

export async function addFolder(): Promise<void> {
  const folder = await windowBridge?.chooseFolder();
  if (folder) await save({ extraFolders: [...new Set([...settings.value.extraFolders, folder])] });
}

export function removeFolder(folder: string): Promise<void> {
  return save({ extraFolders: settings.value.extraFolders.filter((each) => each !== folder) });
}
