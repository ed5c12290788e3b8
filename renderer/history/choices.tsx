import type { JSX } from 'preact';

interface Props<Value> {
  label: string;
  choices: [value: Value, name: string][];
  chosen: Value;
  onChoose(value: Value): void;
}

export function Choices<Value extends string>({ label, choices, chosen, onChoose }: Props<Value>): JSX.Element {
  return (
    <fieldset class="history-choices" aria-label={label}>
      {choices.map(([value, name]) => (
        <button key={value} type="button" aria-pressed={value === chosen} onClick={() => onChoose(value)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}
