import { render } from 'preact';
import { DEMO_SCENES } from '../../api/lens.ts';
import { shortcutOf } from '../logic/shortcuts.ts';
import { connect, demo } from '../state/link.ts';
import { toggleMask } from '../state/settings.ts';
import { Mini } from './mini.tsx';

function options(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function isMiniAddress(): boolean {
  return options().has('mini');
}

function followAddress(): void {
  demo.value = DEMO_SCENES.find((scene) => scene === options().get('demo'));
}

export function startMini(): void {
  followAddress();
  addEventListener('hashchange', followAddress);
  addEventListener('keydown', (event) => shortcutOf(event) === 'mask' && toggleMask());
  void connect();
  render(<Mini />, document.body);
}
