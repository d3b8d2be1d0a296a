import { upgradeWebSocket } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { LRUCache } from 'lru-cache';
import { type About, ENDPOINTS, PAGE_HEADER } from '../../shared/contracts/page.ts';
import { MAX_MESSAGE_BYTES, MB } from '../../shared/limits.ts';
import { jsonBytes } from '../platform/async/json-bytes.ts';
import { packagePath } from '../platform/system/package.ts';
import { blankTooDeep, type Caller, type Invoke } from '../registry/index.ts';
import { errorResponse, requireOwnOrigin, requireToken, setSecurityHeaders } from './guards.ts';

const MAX_PAGES = 100;

export function createRoutes(invoke: Invoke, token: string, about: () => About): Hono {
  // Each page is its own caller, with its own undo history. Pages never say that they have closed, hence the limit.
  const callers = new LRUCache<string, Caller>({ max: MAX_PAGES, memoMethod: () => ({ door: 'window' }) });
  const limitBodySize = bodyLimit({
    maxSize: MAX_MESSAGE_BYTES,
    onError: (c) => errorResponse(c, 413, 'too_large', `The request is over the limit of ${MAX_MESSAGE_BYTES / MB} MB`),
  });

  return new Hono()
    .use(setSecurityHeaders, requireOwnOrigin)
    .use('/api/*', requireToken(token))
    .get(ENDPOINTS.about, (c) => c.json(about()))
    .get(
      ENDPOINTS.changes,
      upgradeWebSocket(() => ({})),
    )
    .post(`${ENDPOINTS.call}/:name`, limitBodySize, async (c) => {
      const input: unknown = await c.req
        .arrayBuffer()
        .then((body) => JSON.parse(new TextDecoder().decode(blankTooDeep(Buffer.from(body)))))
        .catch(() => undefined);
      if (input === undefined) return errorResponse(c, 400, 'invalid_input', 'The body must be JSON');
      const caller = callers.memo(c.req.header(PAGE_HEADER) ?? '');
      const outcome = await invoke(c.req.param('name'), input, { caller, signal: c.req.raw.signal });
      return c.body(await jsonBytes(outcome), 200, { 'Content-Type': 'application/json' });
    })
    .get('*', serveStatic({ root: packagePath('out', 'renderer') }));
}
