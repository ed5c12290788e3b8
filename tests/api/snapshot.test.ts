import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyPatch, createPatcher } from '../../api/snapshot.ts';

const snapshots = fc.array(
  fc.record({
    loading: fc.boolean(),
    teams: fc.uniqueArray(fc.record({ id: fc.constantFrom('a', 'b', 'c'), working: fc.nat(1) }), {
      selector: (team) => team.id,
    }),
  }),
);

it('rebuilds every snapshot from its patch, and keeps the identity of unchanged teams', () => {
  fc.assert(
    fc.property(snapshots, (sent) => {
      const patchFor = createPatcher();
      let shown;
      for (const snapshot of sent) {
        const before = shown;
        const patch = patchFor(snapshot);
        shown = patch ? applyPatch(shown, JSON.parse(JSON.stringify(patch))) : shown;
        expect(shown).toEqual(snapshot);
        for (const team of shown.teams) {
          const same = before?.teams.find(({ id, working }) => id === team.id && working === team.working);
          if (same) expect(team).toBe(same);
        }
        expect(patchFor(snapshot)).toBeUndefined();
      }
    }),
  );
});
