import { expect, it } from 'vitest';
import { parseStoredSettings } from '../../renderer/logic/stored-settings.ts';

it('keeps the valid choices of a browser and drops the rest', () => {
  const stored = { theme: 'sepia', language: 'ko', mask: false, extraFolders: ['/elsewhere'] };
  expect(parseStoredSettings(JSON.stringify(stored))).toEqual({ language: 'ko', mask: false });
});

it.each([null, '', 'null', '7', '{"mask":'])('starts afresh from %j', (text) => {
  expect(parseStoredSettings(text)).toEqual({});
});
