import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import type { AttentionItem } from '../../office/view-types.ts';
import { memberName } from '../logic/names.ts';
import { waitDetail, waitLabel, waitState } from '../logic/waits.ts';
import { Age } from '../parts/age.tsx';
import { Sprite } from '../parts/sprite.tsx';
import { TargetButton } from '../parts/target-button.tsx';
import { TeamName } from '../parts/team-marks.tsx';
import { deskPicture, statePicture } from '../scene/pictures.ts';
import { teams } from '../state/office.ts';
import { words } from '../state/settings.ts';
import { NeedActions } from './need-actions.tsx';
import { NeedPeek } from './need-peek.tsx';

const KINDS_WITH_A_PEEK: AttentionItem['kind'][] = ['asking', 'mayNeed', 'finished'];

interface Props {
  item: AttentionItem;
  /** Shows the agent at its desk. */
  roomy: boolean;
  /** A closed card takes two lines, with no peek and no actions. */
  open: boolean;
}

export function NeedCard({ item, roomy, open }: Props): JSX.Element {
  const team = useComputed(() => teams.value.find(({ id }) => id === item.teamId)).value;
  const agent = team?.agents.find(({ id }) => id === item.agentId);
  const state = waitState(item);
  const desk = roomy && team && agent ? deskPicture(team, agent) : undefined;
  const picture = desk ?? statePicture(state);
  const who = item.agent && memberName(words.value, item.agent);
  const detail = waitDetail(words.value, item);
  const summary = (
    <>
      <span class="need-picture">{picture && <Sprite picture={picture} scale={desk ? 2 : 1} />}</span>
      <TeamName name={item.name} project={item.project} />{' '}
      <span class="need-status clip" title={who}>
        <span class="state-text">{waitLabel(words.value, item)}</span> <small>{who}</small>
      </span>{' '}
      <small class="need-age">
        <Age sinceMs={item.sinceMs} say={desk && words.value.agent.lasting} />
      </small>
    </>
  );

  return (
    <li class="need" data-state={state} data-roomy={Boolean(desk)}>
      {team ? (
        <TargetButton
          key={item.agentId}
          class="need-target"
          keyPrefix="need "
          teamId={item.teamId}
          agentId={item.agentId}
        >
          {summary}
        </TargetButton>
      ) : (
        <div class="need-target">{summary}</div>
      )}
      {/* A team that is gone cannot be chosen, so its card never closes. */}
      {(open || !team) && (
        <div class="need-body">
          {KINDS_WITH_A_PEEK.includes(item.kind) ? (
            <NeedPeek item={item} cli={team?.cli} />
          ) : (
            detail && <small>{detail}</small>
          )}
          <NeedActions item={item} />
        </div>
      )}
    </li>
  );
}
