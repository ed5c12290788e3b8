import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { LostCount } from '../remote/lost.tsx';
import { counts, drawn, today, totalsLoading } from '../state/office.ts';
import { words } from '../state/settings.ts';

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

/** With `onOpenBoard`, the count of finished requests is a button. */
export function Counts({ onOpenBoard }: { onOpenBoard?: () => void }): JSX.Element {
  const { header } = words.value;
  const { working, needsAnswer, mayNeedAnswer } = (counted.value && counts.value) || {};
  const finished = counted.value && !totalsLoading.value ? today.value?.finishedRequests : undefined;
  const asking = needsAnswer ?? 0;
  const finishedCount = <Count value={finished} label={header.finishedToday} short={header.finished} />;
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
      <LostCount />
      {onOpenBoard ? (
        <button type="button" class="count finished" data-zero={!finished} data-key="board" onClick={onOpenBoard}>
          {finishedCount}
        </button>
      ) : (
        <p class="count finished" data-zero={!finished}>
          {finishedCount}
        </p>
      )}
    </div>
  );
}
