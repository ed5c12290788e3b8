import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Welcome } from '../../api/calls.ts';
import type { DemoScene, Lens } from '../../api/lens.ts';
import { applyPatch, type Snapshot } from '../../api/snapshot.ts';
import { bridge, RETRY_MS } from '../bridge.ts';
import { hostSettings, masked, settingsTrouble } from './settings.ts';

export const demo = signal<DemoScene>();
export const lens = computed<Lens>(() => ({ mask: masked.value, ...(demo.value && { demo: demo.value }) }));

/** The newest snapshot, also while the page is hidden. Until a new watch answers, it is the previous lens's. */
export const received = signal<Snapshot>();

export const lostAtMs = signal<number>();
export const isLost = computed(() => lostAtMs.value !== undefined);

/** A snapshot from before the mask went on, or from the other side of the demo, must not be shown. */
export function fitsLens(snapshot: Snapshot | undefined): snapshot is Snapshot {
  return snapshot !== undefined && (snapshot.masked || !masked.value) && snapshot.demo === demo.value;
}

function markLost(): void {
  lostAtMs.value ??= Date.now();
}

function watch(through: Lens): () => void {
  let snapshot: Snapshot | undefined;
  return bridge.watch(
    through,
    (patch) => {
      snapshot = applyPatch(snapshot, patch);
      batch(() => {
        received.value = snapshot;
        lostAtMs.value = undefined;
      });
    },
    () => {
      snapshot = undefined;
      markLost();
    },
  );
}

/** The settings come first, so that a masked page never asks for an unmasked office. */
export async function connect(onWelcome?: (welcome: Welcome) => void): Promise<void> {
  const welcome = await bridge.call('welcome', {}).catch(markLost);
  if (!welcome) {
    setTimeout(connect, RETRY_MS, onWelcome);
    return;
  }
  batch(() => {
    hostSettings.value = welcome.settings;
    onWelcome?.(welcome);
    if (welcome.settingsFault) settingsTrouble.value = { kind: 'fault', detail: welcome.settingsFault };
  });
  effect(() => {
    const through = lens.value;
    return untracked(() => watch(through));
  });
}
