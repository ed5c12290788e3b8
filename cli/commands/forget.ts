import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DIGESTS_FOLDER } from '../../host/digests.ts';
import { useStore, withHistory } from '../../host/history.ts';
import { currentSite } from '../../host/sites.ts';
import { forget as forgetIn } from '../../host/store/forget.ts';
import { rowsOf, type Store } from '../../host/store/sql.ts';
import { plainText } from '../../readers/fields.ts';
import { confirm } from '../confirm.ts';
import { jsonText } from '../output.ts';
import { showProgress } from '../progress.ts';

const STORE = /^history(-\w+)?\.db$/;
const SET_ASIDE = /\.db\.damaged-.*Z$/;

function projectsIn(store: Store): string[] {
  return rowsOf<[string]>(store, 'project', '(SELECT project FROM teams UNION SELECT project FROM waits)').flat();
}

/** With no project, everything goes. */
export async function forget(
  homes: string[],
  project: string | undefined,
  options: { yes?: boolean; json?: boolean },
): Promise<void> {
  const site = currentSite(homes);
  // Logs that were never read would otherwise bring it all in later.
  const projects = await withHistory(site, projectsIn, showProgress);
  const names = readdirSync(site.dataFolder);
  const stores = names.filter((name) => STORE.test(name)).map((name) => join(site.dataFolder, name));
  const meant = homes.length > 0 ? [site.storeFile] : stores;
  for (const file of meant)
    if (file !== site.storeFile) projects.push(...(await useStore(file, projectsIn, showProgress)));
  if (project !== undefined && !projects.includes(project)) {
    const known = [...new Set(projects)].filter(Boolean);
    throw new Error(`The history has no project called "${project}". It has: ${known.join(', ') || 'none'}.`);
  }
  const what = project === undefined ? 'all history' : `the history of ${plainText(project)}`;
  const isAgreed = options.yes || (process.stdin.isTTY && (await confirm(`Remove ${what} for good?`)));
  if (!isAgreed) throw new Error(`Nothing was removed.${process.stdin.isTTY ? '' : ' Pass --yes to remove it.'}`);

  let sessions = 0;
  for (const file of meant)
    sessions += await useStore(file, (store) => forgetIn(store, project, Date.now()), showProgress);
  rmSync(join(site.dataFolder, DIGESTS_FOLDER), { recursive: true, force: true });
  console.log(options.json ? jsonText({ sessions }) : `Removed ${what}. Sessions: ${sessions}.`);
  for (const name of names.filter((each) => SET_ASIDE.test(each))) {
    console.error(`bullpen: ${join(site.dataFolder, name)} was set aside as damaged, and is yours to delete.`);
  }
}
