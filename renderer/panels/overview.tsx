import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { Ago } from '../parts/age.tsx';
import { Section } from '../parts/panel.tsx';
import { Swatch } from '../parts/team-marks.tsx';
import { LostMachines } from '../remote/lost.tsx';
import { loading, requests, teams } from '../state/office.ts';
import { togglePanel } from '../state/selection.ts';
import { words } from '../state/settings.ts';
import { ScreensLegend } from './legend-panel.tsx';
import { DriftNotice, ProblemsNotice, SkippedNotice } from './notices.tsx';
import { TeamList } from './team-list.tsx';
import { Welcome } from './welcome.tsx';

const JUST_FINISHED = 3;

const anyoneIn = computed(() => teams.value.length > 0);

function JustFinished(): JSX.Element | null {
  const { overview, board, format } = words.value;
  const latest = requests.value.filter(({ outcome }) => outcome === 'finished').slice(0, JUST_FINISHED);
  if (latest.length === 0) return null;
  const seeAll = (
    <button type="button" class="link" onClick={() => togglePanel('board')}>
      {overview.seeAll}
    </button>
  );
  return (
    <Section level={2} title={overview.justFinished} note={seeAll}>
      <ul class="box rows">
        {latest.map((request) => (
          <li key={request.id} class="line padded">
            <Swatch roomId={request.roomId} />
            <b class="clip" title={request.name}>
              {request.project}
            </b>
            <small class="end">
              {board.took(format.duration(request.endedAtMs - request.startedAtMs))} · <Ago atMs={request.endedAtMs} />
            </small>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Overview(): JSX.Element {
  return (
    <>
      <DriftNotice />
      <ProblemsNotice />
      <LostMachines />
      {anyoneIn.value && <TeamList />}
      {!anyoneIn.value && !loading.value && <Welcome />}
      <JustFinished />
      <SkippedNotice />
      <ScreensLegend level={2} />
    </>
  );
}
