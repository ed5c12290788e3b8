import { resolve } from 'node:path';
import { projectName } from '../readers/project.ts';

const MOST_NAMED = 20;

function loosely(text: string): string {
  return text.normalize().toLowerCase();
}

/** Takes a project's name in any case, the name it is shown by, or a folder of it. Returns the name it is shown by. */
export function projectNamed(typed: string, shownNames: ReadonlyMap<string, string>): string {
  const name = /^\.\.?$|[\\/]/.test(typed) ? projectName(resolve(typed)) : typed.trim();
  const found =
    shownNames.get(name) ?? [...shownNames].find((names) => names.map(loosely).includes(loosely(name)))?.[1];
  if (found !== undefined) return found;
  const known = [...shownNames.values()];
  const list = known.slice(0, MOST_NAMED).join(', ') + (known.length > MOST_NAMED ? ', …' : '');
  throw new Error(`The history has no project called "${name}".${list && ` It has ${list}.`}`);
}
