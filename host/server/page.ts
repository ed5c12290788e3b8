import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';

const PAGE_FILE = /^\/(index\.html|assets\/\w[\w.-]*)$/;

export const SECURITY_HEADERS = {
  'Content-Security-Policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

/** One file of the built page, for the window and for browsers alike. */
export async function pageFile(pageFolder: string, pathname: string): Promise<Response> {
  const name = PAGE_FILE.exec(pathname === '/' ? '/index.html' : pathname)?.[1];
  const body = name && (await readFile(join(pageFolder, name)).catch(() => undefined));
  if (!body) return new Response('Not found.', { status: 404 });
  const headers = { ...SECURITY_HEADERS, 'Content-Type': getMimeType(name) ?? 'application/octet-stream' };
  return new Response(body, { headers });
}
