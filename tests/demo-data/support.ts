import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { playScene } from '../../demo-data/index.ts';
import { scratchFolder } from '../support/scratch.ts';

/** A new home that holds the scene as it stands at `fromMs`. */
export function homeAt(scene, fromMs = scene.opensAtMs) {
  const home = scratchFolder();
  playScene(scene, home, { fromMs }).stop();
  return home;
}

export function filesIn(home) {
  return readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => ({
      path: relative(home, path).replaceAll('\\', '/'),
      text: readFileSync(path, 'utf8'),
      mtimeMs: Math.round(statSync(path).mtimeMs),
    }));
}

export function timestampsIn({ text }) {
  return [...text.matchAll(/"timestamp":"([^"]+)"/g)].map(([, timestamp]) => Date.parse(timestamp));
}
