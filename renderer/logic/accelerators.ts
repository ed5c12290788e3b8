import { type KeyPress, keyName } from './shortcuts.ts';

const MODIFIERS = { ctrlKey: 'Control', metaKey: 'Super', altKey: 'Alt', shiftKey: 'Shift' } as const;

const KEYS_BY_CODE: Record<string, string> = {
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
};
const NAMED_KEY = /^(\d|F\d\d?|Up|Down|Left|Right|Space|Enter|Backspace|Delete|Insert|Home|End|PageUp|PageDown)$/;

function acceleratorKey(press: KeyPress): string | undefined {
  const letter = keyName(press);
  if (/^[A-Z]$/.test(letter)) return letter;
  const name = press.code.replace(/^(Digit|Arrow)/, '');
  return NAMED_KEY.test(name) ? name : KEYS_BY_CODE[name];
}

/** A press as Electron spells it. Nothing for one that would take a key away from typing in every app. */
export function acceleratorOf(press: KeyPress & { shiftKey: boolean }): string | undefined {
  const key = acceleratorKey(press);
  if (!key || !(press.ctrlKey || press.metaKey || press.altKey || /^F\d/.test(key))) return undefined;
  const held = (Object.keys(MODIFIERS) as (keyof typeof MODIFIERS)[]).filter((flag) => press[flag]);
  return [...held.map((flag) => MODIFIERS[flag]), key].join('+');
}

/** As the keys are labelled on this system. */
export function acceleratorLabel(accelerator: string, onMac: boolean): string {
  const labels: Record<string, string> = onMac
    ? { CommandOrControl: '⌘', Super: '⌘', Control: '⌃', Alt: '⌥', Shift: '⇧' }
    : { CommandOrControl: 'Ctrl', Control: 'Ctrl' };
  const keys = accelerator.split('+').map((key) => labels[key] ?? key);
  return keys.join(onMac ? ' ' : '+');
}
