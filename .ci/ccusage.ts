// Holds `bullpen report tokens` to ccusage, for each day and model.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { bullpen } from '../tests/support/built.ts';
import { scratchEnvironment } from '../tests/support/scratch.ts';

const CCUSAGE = fileURLToPath(new URL('../node_modules/.bin/ccusage', import.meta.url));
/** One has clock changes, and the other's days begin at a quarter past an hour of UTC. */
const ZONES = ['America/Los_Angeles', 'Asia/Kathmandu'];

function addUp(rows) {
  const sums = {};
  for (const [name, ...figures] of rows) sums[name] = figures.map((figure, at) => figure + (sums[name]?.[at] ?? 0));
  return sums;
}

function ccusageRows(home, TZ, nameOf) {
  return ['claude', 'codex'].flatMap((cli) => {
    const output = execFileSync(CCUSAGE, [cli, 'daily', '--offline', '--json'], {
      env: scratchEnvironment(home, { TZ }),
    });
    return JSON.parse(output).daily.flatMap(({ date, modelBreakdowns, models }) =>
      (modelBreakdowns?.map((each) => [each.modelName, each]) ?? Object.entries(models)).map(([model, each]) => [
        nameOf(date, model),
        each.inputTokens,
        each.outputTokens,
        each.cacheReadTokens,
        each.cacheCreationTokens,
      ]),
    );
  });
}

/**
 * `nested` has the tokens, by model, that only `progress` records quote. `ccusage daily` counts them, and neither
 * `ccusage monthly` nor Bullpen does. Their days are not listed, so where there are any only the models are compared.
 */
export async function compareWithCcusage(home, nested) {
  const nameOf = (day, model) => (nested ? model : `${day} ${model}`);
  const inOrder = ({ input, output, cacheRead, cacheWrite }) => [input, output, cacheRead, cacheWrite];
  for (const TZ of ZONES) {
    const { stdout } = await bullpen(home, ['report', 'tokens', '--by', 'day,model', '--all', '--json'], { TZ });
    // ccusage lists the reviewer under a stand-in, for want of a price. Bullpen keeps the name in the log.
    const ours = JSON.parse(stdout).map((row) => [
      nameOf(row.day, row.model.replace('codex-auto-review', 'gpt-5.4')),
      ...inOrder(row),
    ]);
    const more = Object.entries(nested ?? {}).map(([model, tokens]) => [model, ...inOrder(tokens)]);
    assert.deepEqual(addUp([...ours, ...more]), addUp(ccusageRows(home, TZ, nameOf)));
  }
}
