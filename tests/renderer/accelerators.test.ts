import { expect, it } from 'vitest';
import { acceleratorLabel, acceleratorOf } from '../../renderer/logic/accelerators.ts';

it.each([
  [{ key: 'B', code: 'KeyB', ctrlKey: true, altKey: true, shiftKey: true }, 'Control+Alt+Shift+B'],
  [{ key: '∫', code: 'KeyB', metaKey: true, altKey: true }, 'Super+Alt+B'],
  [{ key: 'ㅠ', code: 'KeyB', ctrlKey: true }, 'Control+B'],
  [{ key: 'a', code: 'KeyQ', ctrlKey: true }, 'Control+A'],
  [{ key: '!', code: 'Digit1', ctrlKey: true, shiftKey: true }, 'Control+Shift+1'],
  [{ key: '?', code: 'Slash', altKey: true, shiftKey: true }, 'Alt+Shift+/'],
  [{ key: 'ArrowUp', code: 'ArrowUp', altKey: true }, 'Alt+Up'],
  [{ key: 'F9', code: 'F9' }, 'F9'],
])('records %j as %s', (press, accelerator) => {
  expect(acceleratorOf(press)).toBe(accelerator);
});

it.each([
  { key: 'f', code: 'KeyF' },
  { key: 'B', code: 'KeyB', shiftKey: true },
  { key: 'Control', code: 'ControlLeft', ctrlKey: true },
  { key: 'Escape', code: 'Escape', ctrlKey: true },
])('does not take %j from other apps', (press) => {
  expect(acceleratorOf(press)).toBeUndefined();
});

it('labels a shortcut as the keyboard does', () => {
  expect(acceleratorLabel('CommandOrControl+Alt+B', false)).toBe('Ctrl+Alt+B');
  expect(acceleratorLabel('CommandOrControl+Alt+B', true)).toBe('⌘ ⌥ B');
});
