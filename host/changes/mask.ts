import type { ChangeView, Files, RepositoryView } from '../../api/changes.ts';
import { projectAlias } from '../../office/mask.ts';

const HIDDEN = '•••';

// Fields are copied by name, so one that is added later stays out until it is listed here.
export function maskRepository(repository: RepositoryView): RepositoryView {
  const { id, project, main, changes, detached, leftOut, fault } = repository;
  const names = new Map(changes.map(({ branch }, index) => [branch, `branch-${index + 1}`]));
  const nameOf = (branch: string): string => names.get(branch) ?? HIDDEN;
  const counted = ({ count }: Files): Files => ({ names: [], count });
  const maskChange = (change: ChangeView): ChangeView => {
    const { id, folderIs, teamIds, plannedId, tipAtMs, ahead, behind, files, uncommitted, mergedAtMs } = change;
    return {
      ...{ id, folderIs, teamIds, plannedId, tipAtMs, ahead, behind, files, uncommitted, mergedAtMs },
      branch: nameOf(change.branch),
      removable: change.removable,
      kept: change.kept,
      clashes: change.clashes.map(({ branch, files, migrations }) => ({
        branch: nameOf(branch),
        files: counted(files),
        migrations: counted(migrations),
      })),
      fault: change.fault && HIDDEN,
    };
  };
  return {
    id,
    project: projectAlias(project),
    main: main && 'main',
    changes: changes.map(maskChange),
    detached: counted(detached),
    leftOut,
    fault: fault && HIDDEN,
  };
}
