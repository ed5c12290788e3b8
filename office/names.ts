import type { TeamView } from './view-types.ts';

type Name = Pick<TeamView, 'name' | 'detail'>;

export function joinName(project: string, detail: string | undefined, machine?: string): Name {
  return { name: [project, ...[machine, detail].filter(Boolean)].join(' · '), detail };
}

/** Returns a function that names each next team, numbering any that would be called like an earlier one. */
export function createNamer(): (project: string, detail: string | undefined, machine?: string) => Name {
  const taken = new Set<string>();
  return (project, detail, machine) => {
    let named = joinName(project, detail, machine);
    for (let copy = 2; taken.has(named.name.toLowerCase()); copy++) {
      named = joinName(project, detail ? `${detail} (${copy})` : `(${copy})`, machine);
    }
    taken.add(named.name.toLowerCase());
    return named;
  };
}
