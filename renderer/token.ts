// The owner's token is in the query. A guest's is behind the `#`, which no proxy sees or logs.

const STORAGE_KEY = `bullpen.device ${location.pathname}`;

let deviceToken: string | undefined;

export function ownerToken(): string | null {
  return new URLSearchParams(location.search).get('token');
}

export function fromFragment(name: 'key' | 'pair'): string | null {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

export function currentToken(): string {
  return ownerToken() ?? fromFragment('key') ?? deviceToken ?? '';
}

/** Keeps a new token, or else recalls the one that was kept. */
export function settleDeviceToken(token: string | undefined): void {
  deviceToken = token;
  try {
    if (token) localStorage.setItem(STORAGE_KEY, token);
    else deviceToken = localStorage.getItem(STORAGE_KEY) ?? undefined;
  } catch {
    // This browser blocks storage, so the pairing lasts for as long as the page.
  }
}
