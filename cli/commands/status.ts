import { readOffice } from '../../host/index.ts';
import { createProblemReporter, statusJson } from '../output.ts';

export async function status(homes: string[], json: boolean): Promise<void> {
  const snapshot = await readOffice(homes);
  console.log(json ? statusJson(snapshot) : (await import('../status-text.ts')).statusText(snapshot, Date.now()));
  createProblemReporter()(snapshot);
}
