import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { LEDGER_FILE } from '../../readers/ledger/names.ts';
import { lines, newRepository } from '../support/git.ts';
import { promptedSession } from './queue-office.ts';

const STAGES = [
  { name: 'plan', cli: 'claude-code', model: 'opus', why: 'A wrong plan costs the most' },
  { name: 'approve', kind: 'gate' },
  { name: 'build', cli: 'claude-code', model: 'sonnet', why: 'The plan leaves little to decide' },
  { name: 'verify', kind: 'check' },
  { name: 'ship', kind: 'ship' },
];

/** Opens a planned change on a worktree, and returns how to add to its ledger. */
function planned(home, repo, worktree, done) {
  const branch = worktree.git('branch', '--show-current');
  const folder = join(home, '.local', 'share', 'bullpen');
  mkdirSync(folder, { recursive: true });
  const record = (type, fields) => {
    const entry = { v: 1, at: new Date().toISOString(), project: 'shop-api', change: branch, type, ...fields };
    appendFileSync(join(folder, LEDGER_FILE), `${JSON.stringify(entry)}\n`);
  };
  record('opened', { lane: 'full', repository: repo.folder, branch, folder: worktree.folder, stages: STAGES });
  for (const { name: stage, model } of STAGES.slice(0, done)) {
    record('stage-started', { stage, model });
    record('stage-ended', { stage });
  }
  return record;
}

/** A repository with a change of every sort. */
export function writeShop(home) {
  const repo = newRepository(join(home, 'code', 'shop-api'), { 'src/cart.ts': lines(), 'src/tax.ts': lines() });
  const coupons = repo.worktree('feature/coupons', {
    'src/cart.ts': lines({ 3: 'x' }),
    'db/migrate/042_coupons.rb': '',
  });
  const totals = repo.worktree('fix/totals', { 'db/migrate/042_totals.rb': '' });
  totals.write({ 'src/cart.ts': lines({ 9: 'y' }) });
  const paging = repo.worktree('fix/paging', { 'src/pages.ts': '' });
  repo.squash('fix/paging');
  const tax = repo.worktree('feature/tax', { 'src/tax.ts': lines({ 1: 'z' }) });
  planned(home, repo, coupons, 4)('gate-blocked', { stage: 'ship', command: 'ship-it coupons' });
  planned(home, repo, tax, 2)('next', { stage: 'build', command: 'build-it tax' });
  return { repo, coupons, totals, paging, tax, session: promptedSession(home, totals.folder, {}) };
}
