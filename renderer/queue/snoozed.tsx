import type { JSX } from 'preact';
import { windowBridge } from '../bridge.ts';
import { waitLabel, waitState } from '../logic/waits.ts';
import { TeamName } from '../parts/team-marks.tsx';
import { snooze } from '../state/actions.ts';
import { snoozed } from '../state/office.ts';
import { words } from '../state/settings.ts';

export function Snoozed(): JSX.Element | null {
  const { queue, format } = words.value;
  if (snoozed.value.length === 0) return null;
  return (
    <details class="snoozed">
      <summary>{queue.snoozed(snoozed.value.length)}</summary>
      <ul class="box rows">
        {snoozed.value.map((item) => (
          <li key={item.id} class="line padded" data-state={waitState(item)}>
            <p class="fill">
              <TeamName name={item.name} project={item.project} />{' '}
              <small>
                <span class="state-text">{waitLabel(words.value, item)}</span>{' '}
                <span class="clip">{item.snoozedUntilMs && queue.wakes(format.dayAndTime(item.snoozedUntilMs))}</span>
              </small>
            </p>
            {windowBridge && (
              <button
                type="button"
                class="link"
                aria-label={`${queue.wake}: ${item.name}`}
                onClick={() => snooze(item, 0)}
              >
                {queue.wake}
              </button>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}
