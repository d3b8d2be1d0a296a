import { upgradeWebSocket } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { type About, ENDPOINTS, PAGE_HEADER } from '../../shared/contracts/page.ts';
import { MAX_MESSAGE_BYTES, MB } from '../../shared/limits.ts';
import { jsonBytes } from '../platform/async/json-bytes.ts';
import { packagePath } from '../platform/system/package.ts';
import { blankTooDeep, type Caller, type Invoke } from '../registry/index.ts';
import { ownOriginOnly, refusal, requireToken, strictHeaders } from './guards.ts';

const MOST_PAGES = 100;

/** A page never says that it has closed, so the one that has been quiet longest is forgotten. */
function pageCallers(): (page: string) => Caller {
  const callers = new Map<string, Caller>();
  return (page) => {
    const caller = callers.get(page) ?? { door: 'window' };
    callers.delete(page);
    callers.set(page, caller);
    for (const quiet of [...callers.keys()].slice(0, -MOST_PAGES)) callers.delete(quiet);
    return caller;
  };
}

export function webRoutes(invoke: Invoke, token: string, about: () => About): Hono {
  const callerOf = pageCallers();
  const withinLimit = bodyLimit({
    maxSize: MAX_MESSAGE_BYTES,
    onError: (c) => refusal(c, 413, 'too_large', `The request is over the limit of ${MAX_MESSAGE_BYTES / MB} MB`),
  });

  return new Hono()
    .use(strictHeaders, ownOriginOnly)
    .use('/api/*', requireToken(token))
    .get(ENDPOINTS.about, (c) => c.json(about()))
    .get(
      ENDPOINTS.changes,
      upgradeWebSocket(() => ({})),
    )
    .post(`${ENDPOINTS.call}/:name`, withinLimit, async (c) => {
      const input: unknown = await c.req
        .arrayBuffer()
        .then((body) => JSON.parse(new TextDecoder().decode(blankTooDeep(Buffer.from(body)))))
        .catch(() => undefined);
      if (input === undefined) return refusal(c, 400, 'invalid_input', 'The body must be JSON');
      const caller = callerOf(c.req.header(PAGE_HEADER) ?? '');
      const outcome = await invoke(c.req.param('name'), input, { caller, signal: c.req.raw.signal });
      return c.body(await jsonBytes(outcome), 200, { 'Content-Type': 'application/json' });
    })
    .get('*', serveStatic({ root: packagePath('out', 'renderer') }));
}
