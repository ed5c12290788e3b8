import { HEARTBEAT_MS } from './protocol.ts';

const listeners = new Set<() => void>();
let timer: NodeJS.Timeout | undefined;

/** All links beat together, so that many of them wake an idle process no more often than one. Returns how to stop. */
export function onHeartbeat(listener: () => void): () => void {
  if (listeners.size === 0) {
    timer = setInterval(() => {
      for (const each of [...listeners]) each();
    }, HEARTBEAT_MS);
  }
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(timer);
  };
}
