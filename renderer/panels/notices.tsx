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

function openLogs(): void {
  togglePanel('logs');
}

export function ProblemsNotice(): JSX.Element | null {
  const files = new Set(problems.value.map((problem) => problem.file)).size;
  if (files === 0) return null;
  return (
    <button type="button" class="notice" data-key="logs" onClick={openLogs}>
      <Icon name="warning" />
      {words.value.logs.troubled(files)}
    </button>
  );
}

/** Only a footnote, since every new version of a CLI brings some. */
export function SkippedNotice(): JSX.Element | null {
  if (skippedRecords.value === 0) return null;
  return (
    <button type="button" class="link footnote" data-key="logs" onClick={openLogs}>
      {words.value.logs.skipped(skippedRecords.value)}
    </button>
  );
}
