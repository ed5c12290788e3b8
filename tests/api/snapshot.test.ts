import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyPatch, createPatcher } from '../../api/snapshot.ts';

const listOf = (fields) =>
  fc.uniqueArray(fc.record({ id: fc.constantFrom('a', 'b', 'c'), ...fields }), { selector: (item) => item.id });
const optional = fc.constantFrom(undefined, 1);
const teams = listOf({
  title: optional,
  agents: listOf({ act: optional }),
  handOffs: listOf({}),
  departed: fc.constant([]),
});
const snapshots = fc.array(fc.record({ loading: fc.boolean(), teams }));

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
          const same = before?.teams.find((each) => JSON.stringify(each) === JSON.stringify(team));
          if (same) expect(team).toBe(same);
        }
        expect(patchFor(snapshot)).toBeUndefined();
      }
    }),
  );
});
