import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { Icon } from '../parts/icon.tsx';
import { Sprite } from '../parts/sprite.tsx';
import { spritePicture } from '../scene/pictures.ts';
import { counts, drawn, today } from '../state/office.ts';
import { openPanel, togglePanel } from '../state/selection.ts';
import { masked, toggleMask, words } from '../state/settings.ts';

// Half-read logs would give counts that are wrong.
const counted = computed(() => drawn.value?.loading === false);

interface CountProps {
  value: number | undefined;
  label: string;
  short?: string;
}

function Count({ value, label, short = label }: CountProps): JSX.Element {
  return (
    <>
      <b>{value === undefined ? '–' : words.value.format.number(value)}</b>{' '}
      <span class={short === label ? undefined : 'roomy'}>{label}</span>
      {short !== label && <span class="tight" data-text={short} aria-hidden="true" />}
    </>
  );
}

function Counts(): JSX.Element {
  const { header } = words.value;
  const { working, needsAnswer, mayNeedAnswer } = (counted.value && counts.value) || {};
  const finished = counted.value ? today.value?.finishedRequests : undefined;
  const asking = needsAnswer ?? 0;
  return (
    <div class="counts">
      <p class="count work" data-zero={!working}>
        <Count value={working} label={header.working} />
      </p>
      <p class="count ask" data-zero={!needsAnswer}>
        <Count value={needsAnswer} label={header.needsAnswer(asking)} short={header.needsYou(asking)} />
      </p>
      {Boolean(mayNeedAnswer) && (
        <p class="count maybe">
          <Count value={mayNeedAnswer} label={header.mayNeed} />
        </p>
      )}
      <button
        type="button"
        class="count finished"
        data-zero={!finished}
        data-key="board"
        onClick={() => togglePanel('board')}
      >
        <Count value={finished} label={header.finishedToday} short={header.finished} />
      </button>
    </div>
  );
}

function PanelButton({ name }: { name: 'legend' | 'settings' }): JSX.Element {
  const { title } = words.value[name];
  return (
    <button
      type="button"
      class="button"
      title={title}
      data-key={name}
      aria-expanded={openPanel.value === name}
      onClick={() => togglePanel(name)}
    >
      <Icon name={name} />
      <span class="roomy">{title}</span>
    </button>
  );
}

export function Header(): JSX.Element {
  const { header } = words.value;
  return (
    <header class="header">
      <h1>
        <Sprite picture={spritePicture('logo')} scale={2} />
        Bullpen
      </h1>
      <Counts />
      <div class="tools">
        <button
          type="button"
          class="button mask"
          title={header.maskHint}
          aria-pressed={masked.value}
          onClick={toggleMask}
        >
          <Icon name="mask" />
          <span class={masked.value ? undefined : 'roomy'}>{masked.value ? header.masked : header.mask}</span>
        </button>
        <PanelButton name="legend" />
        <PanelButton name="settings" />
      </div>
    </header>
  );
}
