import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { type SSEStreamingApi, streamSSE } from 'hono/streaming';
import { timingSafeEqual } from 'hono/utils/buffer';
import { ZodError } from 'zod';
import { CALLS, isCallName } from '../../api/calls.ts';
import type { Host } from '../../api/host.ts';
import { type Lens, lensSchema } from '../../api/lens.ts';
import { createPatcher, type Snapshot } from '../../api/snapshot.ts';
import { pageFile, SECURITY_HEADERS } from './page.ts';

const LOOPBACK = '127.0.0.1';
/** Any port, since an SSH tunnel may forward another. A rebound DNS name is what this keeps out. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

function inputOf(context: Context): unknown {
  return JSON.parse(context.req.query('input') ?? '{}');
}

/** A slow viewer gets the newest snapshot when it is ready again, so nothing piles up for it. */
async function sendPatches(host: Host, lens: Lens, stream: SSEStreamingApi): Promise<void> {
  const patchFor = createPatcher();
  let unsent: Snapshot | undefined;
  let wake = (): void => {};
  const stop = host.watch(lens, (snapshot) => {
    unsent = snapshot;
    wake();
  });
  stream.onAbort(() => {
    stop();
    wake();
  });
  while (!stream.aborted) {
    if (!unsent) await new Promise<void>((resolve) => (wake = resolve));
    const patch = unsent && patchFor(unsent);
    unsent = undefined;
    if (patch) await stream.writeSSE({ data: JSON.stringify(patch) });
  }
}

function createApp(host: Host, pageFolder: string, token: string): Hono {
  const app = new Hono();

  app.use(async (context, next) => {
    const { host: named = '', origin } = context.req.header();
    if (!LOOPBACK_HOST.test(named) || (origin !== undefined && origin !== `http://${named}`)) {
      return context.text('Bullpen answers only its own page, on this machine.', 403);
    }
    if (context.req.method !== 'GET') return context.text('The browser view is read-only.', 405, { Allow: 'GET' });
    // The page's scripts and fonts are the same for everyone, and hold no data.
    const isAsset = context.req.path.startsWith('/assets/');
    if (!isAsset && !(await timingSafeEqual(token, context.req.query('token') ?? ''))) {
      return context.text('Open the whole address that `bullpen serve` printed, with its token.', 401);
    }
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) context.header(name, value);
    return next();
  });

  app.get('/api/watch', (context) => {
    const lens = lensSchema.parse(inputOf(context));
    return streamSSE(context, (stream) => sendPatches(host, lens, stream));
  });

  app.get('/api/:name', async (context) => {
    const name = context.req.param('name');
    if (!isCallName(name)) return context.notFound();
    if (CALLS[name].needs === 'window') return context.text('The browser view is read-only.', 403);
    return context.json(await host.call(name, inputOf(context)));
  });

  app.get('*', (context) => pageFile(pageFolder, context.req.path));

  app.onError((error, context) =>
    error instanceof ZodError || error instanceof SyntaxError
      ? context.text('The input does not fit this call.', 400)
      : context.text('Bullpen could not answer.', 500),
  );
  return app;
}

/** Serves the page on loopback. The address holds a token that is new at every start. */
export async function startServer(
  host: Host,
  pageFolder: string,
  port: number,
): Promise<{ address: string; close(): void }> {
  const token = randomBytes(24).toString('base64url');
  const { fetch } = createApp(host, pageFolder, token);
  const server = createAdaptorServer({ fetch, overrideGlobalObjects: false }) as Server;
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`,
    close: () => server.close().closeAllConnections(),
  };
}
