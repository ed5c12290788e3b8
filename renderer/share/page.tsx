import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { windowBridge } from '../bridge.ts';
import { labels } from './labels.ts';
import { LookIn } from './look-in.tsx';
import { Mine } from './mine.tsx';
import { Team } from './team.tsx';
import './share.css';

const TABS = ['mine', 'team'] as const;

const tab = signal<(typeof TABS)[number]>('mine');

export function Page(): JSX.Element {
  const { title, tabs, readOnly } = labels.value;
  const [visiting, setVisiting] = useState<string>();
  if (visiting) return <LookIn id={visiting} onBack={() => setVisiting(undefined)} />;
  return (
    <div class="share">
      <div class="share-head">
        <h2>{title}</h2>
        <div class="buttons">
          {TABS.map((name) => (
            <button
              key={name}
              type="button"
              class="button"
              aria-pressed={tab.value === name}
              onClick={() => (tab.value = name)}
            >
              {tabs[name]}
            </button>
          ))}
        </div>
      </div>
      {tab.value === 'mine' ? <Mine /> : <Team onVisit={setVisiting} />}
      {!windowBridge && <small>{readOnly}</small>}
    </div>
  );
}
