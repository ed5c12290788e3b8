import type { Activity, PlannedChange, StageView } from '../../api/runs.ts';
import { maskModel, projectAlias } from '../../office/mask.ts';
import { maskedName, maskWord } from '../../readers/ledger/masked.ts';
import type { Planned } from './planned.ts';

// Fields are copied by name, so one that is added later stays out until it is listed here.
export function maskPlanned({ changes, activity }: Planned): Planned {
  const maskStage = ({ name, cli, model }: StageView): StageView => ({
    name: maskWord(name),
    cli,
    model: maskModel(model),
  });
  const maskChange = (change: PlannedChange): PlannedChange => {
    const { id, project, lane, stages, progress, stage, state, sinceMs, openedAtMs, fixRounds, model } = change;
    return {
      ...{ id, progress, state, sinceMs, openedAtMs, fixRounds, readyToShip: change.readyToShip },
      name: maskedName(id),
      project: projectAlias(project),
      lane: lane && maskWord(lane),
      stages: stages.map(maskStage),
      stage: stage && maskWord(stage),
      model: model && maskStage(model),
    };
  };
  const maskActivity = ({ id, atMs, kind, changeId, project, stage, detail }: Activity): Activity => ({
    ...{ id, atMs, kind, changeId },
    change: maskedName(changeId),
    project: projectAlias(project),
    stage: stage && maskWord(stage),
    detail: detail && kind !== 'pullRequest' ? (kind === 'stageStarted' ? maskModel : maskWord)(detail) : undefined,
  });
  return { changes: changes.map(maskChange), activity: activity.map(maskActivity) };
}
