import { expect, it } from 'vitest';
import { fuzzRound } from './round.ts';

it('survives 2,000 changed records, leaks none of them, and still shows the session beside them', async () => {
  for (let [seed, mutated] = [0, 0]; mutated < 2000; seed++) {
    mutated += await fuzzRound(seed).catch((error) => expect.fail(`Seed ${seed}: ${error.stack}`));
  }
});
