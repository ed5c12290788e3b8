import fc from 'fast-check';
import { expect, it } from 'vitest';
import { memberTree } from '../../renderer/logic/member-tree.ts';
import { aMember, aTeam } from './views.ts';

const treeOf = (members, departed = []) =>
  memberTree(aTeam('shop', { agents: [aMember('lead'), ...members], departed }));
const outline = ({ agent, groups }) =>
  agent.id +
  groups.map(({ phase, members }) => `[${phase ? `${phase}: ` : ''}${members.map(outline).join(' ')}]`).join('');
const everyone = ({ agent, groups }) => [agent.id, ...groups.flatMap(({ members }) => members.flatMap(everyone))];

it('groups members by phase, after those who have none', () => {
  const members = [
    aMember('a', { parentId: 'lead', phase: 'Survey' }),
    aMember('b', { parentId: 'lead', phase: 'Build' }),
    aMember('c', { parentId: 'lead' }),
    aMember('d', { parentId: 'lead', phase: 'Survey' }),
    aMember('e', { parentId: 'b', phase: 'Build' }),
  ];
  expect(outline(treeOf(members))).toBe('lead[c][Survey: a d][Build: b[e]]');
});

it('hangs a member whose parent has left under the next one up', () => {
  const members = [
    aMember('a', { parentId: 'lead' }),
    aMember('c', { parentId: 'b' }),
    aMember('d', { parentId: '?' }),
  ];
  expect(outline(treeOf(members, [aMember('b', { parentId: 'a' })]))).toBe('lead[a[c] d]');
});

it('lists everyone once, whoever the logs name as parents', () => {
  const ids = [...'abcdefgh'];
  const links = fc.record({
    parentId: fc.constantFrom('lead', undefined, ...ids),
    phase: fc.constantFrom(undefined, '1', '2'),
  });
  fc.assert(
    fc.property(fc.array(links, { minLength: 8, maxLength: 8 }), (fields) => {
      const members = ids.map((id, index) => aMember(id, fields[index]));
      expect(everyone(treeOf(members.slice(0, 5), members.slice(5))).sort()).toEqual([...'abcde', 'lead']);
    }),
  );
});
