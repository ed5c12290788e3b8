import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { onTestFinished } from 'vitest';

/** Puts `wrap(real)` in the place of one function of `node:fs`, for libraries too. Returns how to put it back. */
export function wrapFs(name, wrap) {
  const real = fs[name];
  const put = (each) => {
    fs[name] = each;
    syncBuiltinESMExports();
  };
  put(wrap(real));
  onTestFinished(() => put(real));
  return () => put(real);
}

export function failWith(code) {
  throw Object.assign(new Error(code), { code });
}
