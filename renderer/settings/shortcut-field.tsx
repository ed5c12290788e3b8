import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { acceleratorLabel, acceleratorOf } from '../logic/accelerators.ts';
import { save, words } from '../state/settings.ts';

const ON_MAC = navigator.userAgent.includes('Macintosh');

export function ShortcutField({ shortcut, refused }: { shortcut: string; refused: boolean }): JSX.Element {
  const { preferences: labels, settings } = words.value;
  const [recording, setRecording] = useState(false);
  const record = (event: KeyboardEvent): void => {
    if (!recording || event.key === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    const accelerator = acceleratorOf(event);
    if (accelerator) void save({ shortcut: accelerator });
    if (accelerator || event.key === 'Escape') setRecording(false);
  };
  const keys = shortcut ? acceleratorLabel(shortcut, ON_MAC) : labels.noShortcut;
  const shown = recording ? labels.recording : keys;

  return (
    <div class="field padded">
      {labels.shortcut}
      <div class="line">
        <button
          type="button"
          class="keys fill"
          title={labels.record}
          aria-label={`${labels.shortcut}: ${shown}`}
          data-recording={recording}
          onClick={() => setRecording(!recording)}
          onKeyDown={record}
          onBlur={() => setRecording(false)}
        >
          {shown}
        </button>
        {shortcut && (
          <button
            type="button"
            class="link"
            aria-label={`${settings.remove}: ${keys}`}
            onClick={() => save({ shortcut: '' })}
          >
            {settings.remove}
          </button>
        )}
      </div>
      <small aria-live="polite">
        {recording ? labels.recordingHint : refused && <span class="warning">{labels.shortcutRefused}</span>}
      </small>
    </div>
  );
}
