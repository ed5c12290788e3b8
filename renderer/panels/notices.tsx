import type { JSX } from 'preact';
import { Icon } from '../parts/icon.tsx';
import { demo } from '../state/link.ts';
import { problems, skippedRecords } from '../state/office.ts';
import { togglePanel } from '../state/selection.ts';
import { masked, settingsTrouble, words } from '../state/settings.ts';

function leaveDemo(): void {
  demo.value = undefined;
}

export function DemoLabel(): JSX.Element | null {
  const labels = words.value.demo;
  if (!demo.value) return null;
  return (
    <div class="demo-label line">
      <b>{labels.label}</b> <span class="clip">{labels.note}</span>
      <button type="button" class="button end" onClick={leaveDemo}>
        {labels.leave}
      </button>
    </div>
  );
}

function dismissTrouble(): void {
  settingsTrouble.value = undefined;
}

export function SettingsTrouble(): JSX.Element | null {
  const trouble = settingsTrouble.value;
  if (!trouble) return null;
  return (
    <div class="notice trouble" role="alert">
      <Icon name="warning" />
      <p class="fill">
        <b>{words.value.settings[trouble.kind]}</b> {!masked.value && trouble.detail}
      </p>
      <button type="button" class="link" onClick={dismissTrouble}>
        {words.value.dismiss}
      </button>
    </div>
  );
}

/** A skipped record is only a footnote, since every new version of a CLI brings some. */
export function LogsNotice(): JSX.Element | null {
  const { logs } = words.value;
  const files = new Set(problems.value.map((problem) => problem.file)).size;
  if (files === 0 && skippedRecords.value === 0) return null;
  return (
    <button
      type="button"
      class={files ? 'notice' : 'link footnote'}
      data-key="logs"
      onClick={() => togglePanel('logs')}
    >
      {files > 0 && <Icon name="warning" />}
      {files ? logs.troubled(files) : logs.skipped(skippedRecords.value)}
    </button>
  );
}
