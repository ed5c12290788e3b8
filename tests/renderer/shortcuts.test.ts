import { expect, it } from 'vitest';
import { shortcutOf } from '../../renderer/logic/shortcuts.ts';

it.each([
  ['a US layout', { key: 'm', code: 'KeyM' }],
  ['Caps Lock', { key: 'M', code: 'KeyM' }],
  ['a Korean layout', { key: 'ㅡ', code: 'KeyM' }],
  ['an input method', { key: 'Process', code: 'KeyM' }],
  ['a French layout', { key: 'm', code: 'Semicolon' }],
])('masks with %s', (_, press) => {
  expect(shortcutOf(press)).toBe('mask');
});

it.each(['ctrlKey', 'metaKey', 'altKey', 'repeat'])('leaves a press with %s alone', (flag) => {
  expect(shortcutOf({ key: 'm', code: 'KeyM', [flag]: true })).toBeUndefined();
});

it('follows the letter on the key where the layout has moved it', () => {
  expect(shortcutOf({ key: 'b', code: 'KeyN' })).toBe('board');
  expect(shortcutOf({ key: 'x', code: 'KeyB' })).toBeUndefined();
});
