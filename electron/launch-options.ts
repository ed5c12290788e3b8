import { parseArgs } from 'node:util';
import { DEMO_SCENES } from '../api/lens.ts';
import { checkFolder } from '../host/folders.ts';
import type { HostOptions } from '../host/index.ts';

/** Reads `--home=DIR` and `--demo=SCENE`, and leaves Chromium's own switches alone. */
export function launchOptions(args: string[]): HostOptions {
  const { values } = parseArgs({ args, strict: false, options: { home: { type: 'string', multiple: true } } });
  return {
    homes: (values.home ?? []).map((home) => checkFolder(String(home))),
    demo: values.demo ? (DEMO_SCENES.find((scene) => scene === values.demo) ?? 'small') : undefined,
  };
}
