import type { ShareAnswers } from '../../api/share.ts';
import type { ShareDesk } from '../share-desk.ts';
import type { Shares } from '../shares/index.ts';
import type { CallContext } from '../source.ts';

async function loadShares(): Promise<Shares> {
  return (await import('../sharing.ts')).shares;
}

async function change(action: (shares: Shares) => unknown): Promise<null> {
  action(await loadShares());
  return null;
}

export function shareCalls(_context: CallContext): ShareAnswers {
  let loaded: Promise<ShareDesk> | undefined;
  const desk = (): Promise<ShareDesk> =>
    (loaded ??= import('../share-desk.ts').then(({ ShareDesk }) => new ShareDesk()));
  return {
    sharing: async ({ lens, seen }) => (await desk()).sharing(lens, seen),
    friendOffices: async ({ lens, seen, visiting }) => (await desk()).friendOffices(lens, seen, visiting),
    addGrant: async (wanted) => (await loadShares()).invite(wanted),
    openDoor: (wanted) => change(({ door }) => door.open(wanted)),
    closeDoor: () => change(({ door }) => door.close()),
    allowGrant: ({ id, more }) => change(({ grants }) => grants.allow(id, more)),
    revokeGrant: ({ id }) => change(({ grants }) => grants.revoke(id)),
    addFriend: ({ name, link }) => change(({ friends }) => friends.add(name, link)),
    removeFriend: ({ id }) => change(({ friends }) => friends.remove(id)),
  };
}
