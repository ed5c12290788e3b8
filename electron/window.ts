import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, protocol, session } from 'electron';
import type { Host } from '../api/host.ts';
import { pageFile } from '../host/server/page.ts';
import { connectWindow } from './ipc.ts';

const SCHEME = 'bullpen';
/** `npm run dev` serves the page itself, with hot reload. */
const PAGE_ADDRESS = (!app.isPackaged && process.env.ELECTRON_RENDERER_URL) || `${SCHEME}://office/`;

/** Must run before the app is ready. The page gets an origin of its own, with none of `file:`'s privileges. */
export function declarePageScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function servePage(buildFolder: string): void {
  protocol.handle(SCHEME, (request) => pageFile(join(buildFolder, 'renderer'), new URL(request.url).pathname));
  session.defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  session.defaultSession.setPermissionCheckHandler(() => false);
}

export function openWindow(buildFolder: string, currentHost: () => Host): BrowserWindow {
  const window = new BrowserWindow({
    width: 1280,
    height: 800,
    minWidth: 360,
    minHeight: 420,
    useContentSize: true,
    title: 'Bullpen',
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#211823' : '#fbf4e6',
    webPreferences: {
      preload: join(buildFolder, 'preload', 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      // It would download dictionaries.
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // A reload is the one navigation that stays on the page.
  webContents.on('will-frame-navigate', (event) => event.url !== webContents.getURL() && event.preventDefault());
  connectWindow(window, PAGE_ADDRESS, currentHost);
  void window.loadURL(PAGE_ADDRESS);
  return window;
}

export function bringToFront(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}
