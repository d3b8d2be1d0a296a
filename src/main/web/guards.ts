import type { Context, MiddlewareHandler } from 'hono';
import { timingSafeEqual } from 'hono/utils/buffer';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Outcome } from '../../shared/contracts/contract.ts';
import { CONTENT_SECURITY_POLICY } from '../../shared/contracts/page.ts';
import type { ErrorCode } from '../../shared/errors.ts';

// Any port: a tunnel such as `ssh -L` may bring the page in on another.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export const errorResponse = (c: Context, status: ContentfulStatusCode, code: ErrorCode, message: string) =>
  c.json({ ok: false, error: { code, message } } satisfies Outcome, status);

/** Rejects requests from other sites, including those that use DNS rebinding. */
export const requireOwnOrigin: MiddlewareHandler = async (c, next) => {
  const { host = '', origin } = c.req.header();
  if (LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`)) return next();
  return errorResponse(c, 403, 'permission_denied', 'Tarmac answers only its own page, on this machine.');
};

/** The token is not a cookie, because the browser would also send that to every other server on 127.0.0.1. */
export const requireToken =
  (token: string): MiddlewareHandler =>
  async (c, next) => {
    // A browser cannot set headers on a WebSocket, so the token may also be in the query.
    const presented = c.req.header('authorization')?.replace(/^Bearer /, '') ?? c.req.query('token') ?? '';
    if (await timingSafeEqual(token, presented)) return next();
    return errorResponse(c, 401, 'permission_denied', 'Open the link that Tarmac printed when it started.');
  };

export const setSecurityHeaders: MiddlewareHandler = async (c, next) => {
  c.header('Content-Security-Policy', `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`);
  c.header('Cross-Origin-Opener-Policy', 'same-origin');
  c.header('Cross-Origin-Resource-Policy', 'same-origin');
  c.header('Referrer-Policy', 'no-referrer');
  c.header('X-Content-Type-Options', 'nosniff');
  // The build puts a hash in the name of each asset.
  c.header('Cache-Control', c.req.path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-store');
  await next();
};
