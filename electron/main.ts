import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, dialog } from 'electron';
import { createHost, type HostOptions } from '../host/index.ts';
import { DATA_FOLDER } from '../host/paths.ts';
import { launchOptions } from './launch-options.ts';
import { bringToFront, declarePageScheme, openWindow, servePage } from './window.ts';

const BUILD_FOLDER = fileURLToPath(new URL('..', import.meta.url));

async function start(firstOptions: HostOptions): Promise<void> {
  let options = firstOptions;
  let host = createHost(options);
  declarePageScheme();
  await app.whenReady();
  servePage(BUILD_FOLDER);
  const window = openWindow(BUILD_FOLDER, () => host);

  app.on('second-instance', (_event, _args, _folder, data) => {
    const wanted = data as HostOptions;
    // A plain start only ends a demo. One that names another office shows that one.
    const namesAnother =
      (wanted.homes.length > 0 || wanted.demo || options.demo) && describe(wanted) !== describe(options);
    if (namesAnother) {
      void host.close();
      options = wanted;
      host = createHost(options);
      window.reload();
    }
    bringToFront(window);
  });
  app.on('window-all-closed', () => app.quit());
}

function describe({ homes, demo }: HostOptions): string {
  return JSON.stringify([homes, demo]);
}

try {
  app.setPath('userData', join(DATA_FOLDER, 'window'));
  const options = launchOptions(process.argv.slice(1));
  if (app.requestSingleInstanceLock(options)) void start(options);
  else app.quit();
} catch (error) {
  console.error((error as Error).message);
  dialog.showErrorBox('Bullpen', (error as Error).message);
  app.exit(2);
}
