import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folders = [];

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'bullpen-test-')));
  folders.push(folder);
  return folder;
}

export function removeScratchFolders() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** A bare environment whose local time is about noon, so that no test crosses midnight. */
export function scratchEnvironment(home, more = {}) {
  const hoursWest = new Date().getUTCHours() - 12;
  const TZ = `Etc/GMT${hoursWest < 0 ? '' : '+'}${hoursWest}`;
  return { PATH: process.env.PATH, HOME: home, USERPROFILE: home, TZ, ...more };
}
