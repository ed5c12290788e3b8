import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import type { App } from './app.ts';

export const LOOPBACK = '127.0.0.1';
/** Any port, since an SSH tunnel may forward another. A rebound DNS name is what this keeps out. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;
const MAX_CONNECTIONS = 512;
const REQUEST_TIMEOUT_MS = 30_000;

/** Whether a request is for our own page and, if a page sent it, from that page. `named` is where a tunnel begins. */
export function isOwnPage({ host = '', origin }: Record<string, string>, named?: URL): boolean {
  const isLoopback = LOOPBACK_HOST.test(host);
  // A proxy may pass the Host on, with or without its port, or put its target in its place.
  if (!isLoopback && host.toLowerCase().replace(/:\d+$/, '') !== named?.hostname) return false;
  return origin === undefined || origin === named?.origin || (isLoopback && origin === `http://${host}`);
}

export async function listen({ fetch }: App, port: number): Promise<{ port: number; close(): void }> {
  const serverOptions = { headersTimeout: REQUEST_TIMEOUT_MS, requestTimeout: REQUEST_TIMEOUT_MS };
  const server = createAdaptorServer({ fetch, overrideGlobalObjects: false, serverOptions }) as Server;
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(port, LOOPBACK), 'listening');
  return { port: (server.address() as AddressInfo).port, close: () => server.close().closeAllConnections() };
}
