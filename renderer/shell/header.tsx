import type { JSX } from 'preact';
import { windowBridge } from '../bridge.ts';
import { Icon } from '../parts/icon.tsx';
import { Sprite } from '../parts/sprite.tsx';
import { spritePicture } from '../scene/pictures.ts';
import { openPanel, togglePanel } from '../state/selection.ts';
import { masked, toggleMask, words } from '../state/settings.ts';
import { Counts } from './counts.tsx';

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
  const { header, mini } = words.value;
  return (
    <header class="header">
      <h1>
        <Sprite picture={spritePicture('logo')} scale={2} />
        Bullpen
      </h1>
      <Counts onOpenBoard={() => togglePanel('board')} />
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
        {windowBridge && (
          <button
            type="button"
            class="button"
            title={mini.title}
            aria-label={mini.title}
            onClick={() => windowBridge?.toggleMini()}
          >
            <Icon name="mini" />
            <span class="spacious">{mini.title}</span>
          </button>
        )}
        <PanelButton name="legend" />
        <PanelButton name="settings" />
      </div>
    </header>
  );
}
