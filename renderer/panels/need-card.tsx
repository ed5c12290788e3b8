import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import type { AttentionItem } from '../../office/view-types.ts';
import { askName, memberName } from '../logic/names.ts';
import { waitState } from '../logic/waits.ts';
import { Age } from '../parts/age.tsx';
import { Sprite } from '../parts/sprite.tsx';
import { TargetButton } from '../parts/target-button.tsx';
import { TeamName } from '../parts/team-marks.tsx';
import { deskPicture, statePicture } from '../scene/pictures.ts';
import { teams } from '../state/office.ts';
import { words } from '../state/settings.ts';

/** A roomy card shows the agent at its desk. A compact one takes two lines. */
export function NeedCard({ item, roomy }: { item: AttentionItem; roomy: boolean }): JSX.Element {
  const team = useComputed(() => teams.value.find(({ id }) => id === item.teamId)).value;
  const agent = team?.agents.find(({ id }) => id === item.agentId);
  const state = waitState(item);
  const picture = roomy && team && agent ? deskPicture(team, agent) : statePicture(state);
  const about = [
    agent && askName(words.value, agent),
    agent?.role !== 'lead' && agent && memberName(words.value, agent),
  ]
    .filter(Boolean)
    .join(' · ');

  return (
    <li class="need" data-state={state} data-roomy={roomy}>
      <TargetButton
        key={item.agentId}
        class="need-target"
        keyPrefix="need "
        teamId={item.teamId}
        agentId={item.agentId}
      >
        <span class="need-picture">{picture && <Sprite picture={picture} scale={roomy ? 2 : 1} />}</span>
        <TeamName name={item.name} project={item.project} />
        <span class="need-status clip" title={about}>
          <span class="state-text">{words.value.states[state]}</span> <small>{about}</small>
        </span>
        <small class="need-age">
          <Age sinceMs={item.sinceMs} say={roomy ? words.value.agent.lasting : undefined} />
        </small>
      </TargetButton>
    </li>
  );
}
