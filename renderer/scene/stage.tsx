import type { JSX } from 'preact';
import { deskPicture } from './pictures.ts';
import type { StageProps } from './stage-props.ts';

export function Stage({ snapshot, words }: StageProps): JSX.Element {
  return (
    <section aria-label={words.stage}>
      {snapshot.teams.flatMap((team) =>
        team.agents.map((agent) => <img key={agent.id} alt="" src={deskPicture(team, agent).url} />),
      )}
    </section>
  );
}
