import type { ComponentChildren, JSX } from 'preact';
import { goBack } from '../state/selection.ts';
import { words } from '../state/settings.ts';
import { Icon } from './icon.tsx';

const LONG_TITLE = 60;

interface PanelProps {
  title: string;
  /** Names where going back leads. */
  backTo?: string;
  onBack?(): void;
  children: ComponentChildren;
}

export function Panel({ title, backTo, onBack = goBack, children }: PanelProps): JSX.Element {
  const { back } = words.value;
  return (
    <div class="panel">
      <button
        type="button"
        class="link back"
        data-key="back"
        aria-label={backTo && `${back}: ${backTo}`}
        onClick={onBack}
      >
        <Icon name="back" />
        <span class="clip">{backTo ?? back}</span>
      </button>
      <h2 class="panel-title" data-key="title" data-long={title.length > LONG_TITLE} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </div>
  );
}

interface SectionProps {
  title: string;
  /** At the right of the heading. */
  note?: ComponentChildren;
  /** 2 where no panel's title stands above it. */
  level?: 2 | 3;
  class?: string;
  children: ComponentChildren;
}

export function Section({ title, note, level = 3, class: className = '', children }: SectionProps): JSX.Element {
  const Heading = `h${level}` as const;
  return (
    <section class={`section ${className}`}>
      <div class="section-head">
        <Heading>{title}</Heading>
        {note}
      </div>
      {children}
    </section>
  );
}

/** A fact with no value is left out. */
export function Facts({ facts }: { facts: [name: string, value: ComponentChildren][] }): JSX.Element {
  return (
    <dl class="box facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Figures({ figures }: { figures: [name: string, value: string][] }): JSX.Element {
  return (
    <dl class="figures">
      {figures.map(([name, value]) => (
        <div key={name} class="box">
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
