import type { JSX } from 'preact';
import type { Fit } from '../floor/fit.ts';
import type { StageWords } from '../stage-props.ts';
import { type Camera, scalesOf, settleCamera, zoomStep } from './camera.ts';

interface ZoomButtonsProps {
  fit: Fit;
  scale: number;
  words: StageWords;
  moveCamera(change: (camera: Camera) => Camera): void;
}

export function ZoomButtons({ fit, scale, words, moveCamera }: ZoomButtonsProps): JSX.Element {
  // Not `disabled`: a button with no further to go must keep its focus.
  const button = (
    label: string,
    icon: string,
    limit: number | undefined,
    change: (camera: Camera) => Camera,
  ): JSX.Element => (
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-disabled={scale === limit}
      onClick={() => moveCamera(change)}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );
  return (
    <div class="scene-zoom">
      {button(words.zoomIn, 'M3 8h10M8 3v10', scalesOf(fit).at(-1), (last) => zoomStep(fit, last, 1))}
      {button(words.zoomOut, 'M3 8h10', fit.scale, (last) => zoomStep(fit, last, -1))}
      {button(words.fit, 'M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3', fit.scale, () => settleCamera(fit))}
    </div>
  );
}
