// An Electron main script that runs the app, or an empty window, and answers the benchmark's questions about it.
// Playwright cannot be used for this: it keeps a page visible and awake, and adds work of its own.
import { readFileSync, watch } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { app, BrowserWindow } from 'electron';

const { PROBED_MAIN } = process.env;
const theWindow = () => BrowserWindow.getAllWindows()[0];

/** Whether any pixel inside `area` has the colour. Every fourth is enough to find a screen. */
function showsColor(image, area, [red, green, blue]) {
  const bytes = image.crop(area).toBitmap();
  for (let at = 0; at < bytes.length; at += 16) {
    if (bytes[at] === blue && bytes[at + 1] === green && bytes[at + 2] === red) return true;
  }
  return false;
}

/** A page that several processes share is split among them, where the working set counts it in each. */
function proportionalKilobytes(pid) {
  return Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]);
}

const questions = {
  evaluate: (script) => theWindow()?.webContents.executeJavaScript(script),
  hide: () => theWindow().hide(),
  usage: () =>
    app.getAppMetrics().map(({ pid, type, cpu, memory }) => ({
      type,
      cpuSeconds: cpu.cumulativeCPUUsage,
      resident: memory.workingSetSize,
      proportional: proportionalKilobytes(pid),
    })),
  /** The baseline for a line reaching the screen: the file's last line becomes the page's colour. */
  paintFrom(file) {
    watch(file, () => {
      const color = readFileSync(file, 'utf8').trim().split('\n').at(-1);
      void questions.evaluate(`document.body.style.background = ${JSON.stringify(color)}`);
    });
  },
  /** Tells the benchmark each time that a composited frame gains or loses the colour. */
  followColor({ area, color }) {
    let shown = false;
    theWindow().webContents.beginFrameSubscription((image) => {
      const atMs = Date.now();
      if (showsColor(image, area, color) === shown) return;
      shown = !shown;
      process.send({ flippedAtMs: atMs });
    });
  },
};

process.on('message', async ({ question, detail }) => process.send({ answer: await questions[question](detail) }));
process.on('disconnect', () => app.quit());
app.once('browser-window-created', (_event, window) =>
  window.webContents.once('did-finish-load', () => process.send({ answer: 'loaded' })),
);

if (PROBED_MAIN) await import(pathToFileURL(PROBED_MAIN).href);
else {
  void app.whenReady().then(() => {
    void new BrowserWindow({ width: 1280, height: 800, useContentSize: true, autoHideMenuBar: true }).loadURL(
      'about:blank',
    );
  });
}
