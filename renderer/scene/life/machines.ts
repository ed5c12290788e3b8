import type { MachineView, OfficeView } from '../../../office/view-types.ts';

/** Those that have a wing. A replay lists no machines, so there its teams tell of them. */
export function machinesOf({ machines = [], teams }: Pick<OfficeView, 'machines' | 'teams'>): MachineView[] {
  const names = new Set(teams.flatMap((team) => team.machine ?? []));
  for (const { name } of machines) names.delete(name);
  return [...machines, ...[...names].sort().map((name): MachineView => ({ id: name, name, state: 'live' }))];
}
