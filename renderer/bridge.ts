import type { Bridge, WindowBridge } from '../api/calls.ts';

declare global {
  interface Window {
    bullpen?: WindowBridge;
  }
}

export const RETRY_MS = 2000;

function address(path: string, input: unknown): string {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  return `api/${path}?${new URLSearchParams({ token, input: JSON.stringify(input) })}`;
}

const httpBridge: Bridge = {
  async call(name, input) {
    const response = await fetch(address(name, input));
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  },

  watch(lens, onPatch, onLost) {
    let events: EventSource;
    let retry: number | undefined;
    const connect = (): void => {
      events = new EventSource(address('watch', lens));
      events.onmessage = (message) => onPatch(JSON.parse(message.data));
      // EventSource gives up by itself after an HTTP error, so every retry is ours.
      events.onerror = () => {
        events.close();
        onLost();
        retry = window.setTimeout(connect, RETRY_MS);
      };
    };
    connect();
    return () => {
      events.close();
      clearTimeout(retry);
    };
  },
};

/** Present only in the app's own window, which alone may change settings. */
export const windowBridge: WindowBridge | undefined = window.bullpen;

export const bridge: Bridge = windowBridge ?? httpBridge;

/** Why a call was refused. It may name a file or a folder. */
export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
