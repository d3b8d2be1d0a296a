import { expect, test } from 'vitest';
import { lines, openProject, pluck } from './support.ts';

const listEndpoints = async (files: Record<string, string>, input?: object) =>
  pluck(
    (await openProject(files).inventory('api_inventory', input)).endpoints,
    'framework',
    'method',
    'path',
    'line',
    'function',
    'documented',
  );

test('Express: routers however they are made or typed, and nothing that only looks like one', async () => {
  const text = lines(
    "import express, { Router, type Application } from 'express';",
    "const app = express(), router = Router(), BASE = '/base';",
    '// Lists them.',
    "app.get(['/a', BASE], auth, loans.list); // not for the next",
    "router.route('/b')",
    '  // Reads one.',
    '  .get(read)',
    '  .put(function write() {});',
    'export function mount(server: Application) { server.del(PATHS.c, h); }',
    'class Api { r = express.Router(); add() { this.r.post(`${base}/d`, h); } }',
    "app.get('view engine'); axios.get('/no', config);",
    "function shadowed(app) { app.get('/no', h); }",
  );
  expect(await listEndpoints({ 'a.ts': text })).toEqual([
    'express GET /a 4 loans.list true',
    'express GET /base 4 loans.list true',
    'express GET /b 7 read true',
    'express PUT /b 8 write false',
    'express DELETE PATHS.c 9 h false',
    'express POST ${base}/d 10 h false',
  ]);
});

test('Hono and Fastify', async () => {
  const files = {
    'a.ts': lines(
      "import { createRoute, OpenAPIHono } from '@hono/zod-openapi';",
      '/** Renews. */',
      "export const renew = createRoute({ method: 'post', path: '/loans/{id}' });",
      "new OpenAPIHono().basePath('/v1').get('/a', h).on(['PUT', 'PATCH'], '/b', h);",
    ),
    'b.ts': lines(
      "import Fastify, { type FastifyPluginAsync } from 'fastify';",
      'const app = Fastify();',
      "app.route({ method: ['GET', 'HEAD'], url: '/c', handler: show });",
      "app.register(async (inner) => { inner.post('/d', { handler: add }); });",
      "export const plugin: FastifyPluginAsync = async (f) => { f.put('/e', h); };",
    ),
  };
  expect((await listEndpoints(files)).sort()).toEqual([
    'fastify GET /c 3 show false',
    'fastify HEAD /c 3 show false',
    'fastify POST /d 4 add false',
    'fastify PUT /e 5 h false',
    'hono GET /a 4 h false',
    'hono PATCH /b 4 h false',
    'hono POST /loans/{id} 3  true',
    'hono PUT /b 4 h false',
  ]);
  expect(await listEndpoints(files, { frameworks: ['express'] })).toEqual([]);
});

test('Flask, with an app from another file, and OpenAPI as documentation', async () => {
  const files = {
    'app.py': 'from flask import Flask\napp = Flask(__name__)\n',
    'views.py': lines(
      'from app import app',
      '@app.route("/t/<int:id>", methods=["GET", "POST"])',
      '@mock.patch("a.b")',
      'def tool(id): pass',
      '# Home.',
      '@app.route("/")',
      'def home(): pass',
    ),
    'openapi.yaml': lines('openapi: 3.1.0', 'paths:', '  /t/{toolId}:', '    post: {}'),
  };
  expect(await listEndpoints(files)).toEqual([
    'flask GET /t/<int:id> 2 tool false',
    'flask POST /t/<int:id> 2 tool true',
    'flask GET / 6 home true',
  ]);
  expect((await listEndpoints(files, { scan_documentation: false }))[1]).toMatch(/false$/);
});

test('GraphQL, only when asked for', async () => {
  const files = {
    'a.graphql': lines(
      'type Query {',
      '  "All."',
      '  loans(first: Int): [Loan]',
      '}',
      'type Loan { id: ID }',
      'extend type Mutation { renew: Loan }',
    ),
  };
  expect(await listEndpoints(files)).toEqual([]);
  expect(await listEndpoints(files, { include_graphql: true })).toEqual([
    'graphql QUERY loans 3 loans true',
    'graphql MUTATION renew 6 renew false',
  ]);
});
