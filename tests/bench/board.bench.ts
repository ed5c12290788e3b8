import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { launchElectron } from '../e2e/support.ts';
import { aQuestion, boardFiles } from '../support/board.ts';
import { bullpen } from '../support/built.ts';
import { fillBoard } from '../support/large-board.ts';
import { claudeSession } from '../support/logs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { percentile, type Row } from './report.ts';

const SIZE = { tickets: 5000, lines: 100_000 };
const SAVES = 12;
const SCROLL_FRAMES = 240;

async function timed(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Resolves with the time of the first frame after the page holds this text. */
const whenShown = (page, selector, text) =>
  page.evaluate(`new Promise((resolve) => {
    const look = () => [...document.querySelectorAll(${JSON.stringify(selector)})].some((each) => each.textContent.includes(${JSON.stringify(text)}))
      ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  })`);

async function untilShown(page, act, selector, text) {
  const shown = whenShown(page, selector, text);
  await pause(50);
  const startedAt = await act();
  return (await shown) - startedAt;
}

const click = (page, selector, text) => () =>
  page.locator(selector, { hasText: text }).evaluate((button) => {
    const atMs = Date.now();
    button.click();
    return atMs;
  });

/** The longest frame of a brisk scroll, with a jump of a tenth of the list now and then. */
const longestFrame = (page, direction) =>
  page.evaluate(`(async () => {
    const list = document.querySelector('.long-list');
    const from = list.scrollTop;
    let [longest, last] = [0, await new Promise(requestAnimationFrame)];
    for (let frame = 1; frame <= ${SCROLL_FRAMES}; frame++) {
      list.scrollTop += ${direction} * (frame % 40 ? 90 : list.scrollHeight / 10);
      const now = await new Promise(requestAnimationFrame);
      [longest, last] = [Math.max(longest, now - last), now];
    }
    if (${direction} && Math.abs(list.scrollTop - from) < list.scrollHeight / 2) throw new Error('It did not scroll.');
    return longest;
  })()`);

async function saveDelay(page, selector, prepare) {
  const delays = [];
  for (let save = 0; save < SAVES; save++) {
    const write = prepare(`news ${save}.`);
    await pause(150);
    const act = () => {
      write();
      return Date.now();
    };
    delays.push(await untilShown(page, act, selector, `news ${save}.`));
  }
  return percentile(delays, 0.9);
}

export async function bench(): Promise<Row[]> {
  const [home, bare, files] = [scratchFolder(), scratchFolder(), boardFiles()];
  const tickets = fillBoard(files, { ...SIZE, seed: Date.now() });
  files.say(aQuestion('DEC-1'));
  claudeSession(home, { cwd: files.project }).status('idle');
  claudeSession(bare).status('idle');
  const ticketsFile = join(files.folder, 'tickets.json');

  const parseTickets = await timed(() => JSON.parse(readFileSync(ticketsFile, 'utf8')));
  const parseAll = { what: 'JSON.parse of both files', value: parseTickets + (await timed(files.lines)) };
  const status = async (folder) => {
    const runs = [];
    for (let run = 0; run < 3; run++) runs.push(await timed(() => bullpen(folder, ['status', '--json'])));
    return percentile(runs, 0.5);
  };
  const rows: Row[] = [];
  const add = (what, value, goal, baseline) => rows.push({ what: `Board: ${what}`, unit: 'ms', value, goal, baseline });
  add('status, with this board', await status(home), undefined, { what: 'with none', value: await status(bare) });

  const { page, close } = await launchElectron(home);
  try {
    await page.locator('.nav button', { hasText: 'Board' }).waitFor();
    await pause(2000);
    const overview = await untilShown(page, click(page, '.nav button', 'Board'), '.milestone', 'M0');
    const list = await untilShown(page, click(page, '.board-tabs button', 'Tickets'), '.ticket', 'T-0');
    add('open it, then 5,000 tickets', overview + list, 1000, parseAll);

    const saveTickets = (title) => {
      const text = JSON.stringify({ tickets: tickets.with(0, { ...tickets[0], title }) }, null, 2);
      return () => writeFileSync(ticketsFile, text);
    };
    const reparse = { what: 'JSON.parse of the file', value: parseTickets };
    add('save of 5,000 tickets to view, p90', await saveDelay(page, '.ticket', saveTickets), 150, reparse);

    await page.getByRole('button', { name: 'All phases' }).click();
    await pause(500);
    const still = { what: 'standing still', value: await longestFrame(page, 0) };
    add('longest frame, scrolling 5,000 tickets', await longestFrame(page, 1), 50, still);

    const chat = await untilShown(page, click(page, '.board-tabs button', 'Chat'), '.said', 'What about DEC-1');
    add('open 100,000 chat lines', chat, 1000, parseAll);
    const sayLine = (message) => () => appendFileSync(files.chat, `${JSON.stringify({ from: 'Ines', message })}\n`);
    add('new chat line to view, p90', await saveDelay(page, '.said', sayLine), 150, {
      what: 'one frame',
      value: 1000 / 60,
    });
    add('longest frame, scrolling 100,000 chat lines', await longestFrame(page, -1), 50, still);
  } finally {
    await close();
  }
  return rows;
}
