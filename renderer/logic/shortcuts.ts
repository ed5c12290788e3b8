export const SHORTCUT_KEYS = {
  mask: 'M',
  next: 'N',
  go: 'G',
  board: 'B',
  filter: '/',
  legend: '?',
  back: 'Esc',
} as const;
export type Shortcut = keyof typeof SHORTCUT_KEYS;

export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'repeat'>;

/** Where the layout gives no Latin letter, as a Korean one does not, the physical key counts. */
export function keyName({ key, code }: KeyPress): string {
  if (key === 'Escape') return 'Esc';
  return /^[a-z/?]$/i.test(key) ? key.toUpperCase() : code.replace(/^Key/, '');
}

export function shortcutOf(press: KeyPress): Shortcut | undefined {
  // A held key would flick the mask on and off.
  if (press.ctrlKey || press.metaKey || press.altKey || press.repeat) return undefined;
  const name = keyName(press);
  return (Object.keys(SHORTCUT_KEYS) as Shortcut[]).find((shortcut) => SHORTCUT_KEYS[shortcut] === name);
}
