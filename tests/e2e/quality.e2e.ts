import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { writeWorkedLedger } from '../support/ledger.ts';
import { scratchFolder } from '../support/scratch.ts';
import { expectNoViolations } from './access-checks.ts';
import { test } from './panels-office.ts';

test('History sets the lanes side by side with their samples, and exports them', async ({ visit }) => {
  const home = scratchFolder();
  writeWorkedLedger(`${home}/.local/share/bullpen`, Date.now() - 2 * 86_400_000);
  const { page } = await visit(home);
  await page.getByRole('navigation').getByRole('button', { name: 'History' }).click();
  const lanes = page.locator('[data-report="quality lane"]');
  await expect(lanes.locator('thead th')).toHaveText(['Figure', 'full', 'light', 'All'], { timeout: 60_000 });
  const cells = (figure) => lanes.locator('tr', { hasText: figure }).locator('td');
  await expect(cells('Verified first time')).toHaveText(['33% 1 of 3', '100% 1 of 1', '50% 2 of 4']);
  await expect(cells('first round')).toHaveText(['67% 2 of 3', 'no sample', '67% 2 of 3']);
  await expect(page.locator('[data-report="findings week"] canvas')).toBeVisible();
  await expectNoViolations(page, 'quality');

  const download = page.waitForEvent('download');
  await lanes.getByRole('button', { name: /CSV/ }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('light,1,0,1,');
});
