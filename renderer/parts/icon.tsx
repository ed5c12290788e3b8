import type { JSX } from 'preact';

const PATHS = {
  mask: 'M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8ZM8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3ZM3 14 13 2',
  legend: 'M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13ZM8 7.5V11M8 5v.1',
  settings: 'M2 4.5h7M12.5 4.5H14M2 11.5h1.5M7 11.5h7M9 2.5h3.5v4H9ZM3.5 9.5H7v4H3.5Z',
  back: 'M10 3 5 8l5 5',
  play: 'M5 3v10l8-5Z',
  warning: 'M8 2 1.5 13.5h13ZM8 6.5v3M8 11.5v.1',
};

export function Icon({ name }: { name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
