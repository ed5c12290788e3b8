import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { Blank } from '../parts/blank.tsx';
import { Icon } from '../parts/icon.tsx';
import { demo } from '../state/link.ts';
import { drawn } from '../state/office.ts';
import { masked } from '../state/settings.ts';
import { askAgain, indexing } from './refresh.ts';
import { failure, texts } from './state.ts';

const fault = computed(() => drawn.value?.storeFault);

function Warning({ text, detail, retry }: { text: string; detail?: string; retry?: boolean }): JSX.Element {
  return (
    <div class="notice" role="alert">
      <Icon name="warning" />
      <p class="fill">
        {text} {!masked.value && <small>{detail}</small>}
      </p>
      {retry && (
        <button type="button" class="button" onClick={askAgain}>
          {texts.value.retry}
        </button>
      )}
    </div>
  );
}

export function Notices(): JSX.Element {
  const { faults, failed, units } = texts.value;
  const share = indexing.value && indexing.value.doneBytes / Math.max(1, indexing.value.totalBytes);
  const { cause, file, code } = fault.value ?? {};
  return (
    <>
      {share !== undefined && (
        <label class="notice history-progress">
          <span>{texts.value.indexing}</span>
          <progress value={share} />
          <b>{units.ratio(share)}</b>
        </label>
      )}
      {cause && (
        <Warning text={faults[cause]} detail={code ? `${file} (${code})` : file} retry={Boolean(failure.value)} />
      )}
      {failure.value && (!cause || cause === 'setAside') && <Warning text={failed} detail={failure.value} retry />}
    </>
  );
}

function watchDemo(): void {
  demo.value = 'small';
}

export function Empty(): JSX.Element {
  const { empty } = texts.value;
  return (
    <Blank title={empty.title} text={empty.text}>
      {!demo.value && (
        <button type="button" class="button primary" onClick={watchDemo}>
          <Icon name="play" />
          {empty.demo}
        </button>
      )}
    </Blank>
  );
}
