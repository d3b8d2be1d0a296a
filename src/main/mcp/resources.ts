// Projects and briefs as MCP resources, for a person to attach to a conversation.
import querystring from 'node:querystring';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  ErrorCode,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
  type Resource,
} from '@modelcontextprotocol/sdk/types.js';
import { truncate } from '../../shared/format-text.ts';
import type { OperationName } from '../../shared/operations/index.ts';
import { createToolCaller, type ToolCaller, type ToolProvider } from './tool-caller.ts';

const mimeType = 'text/markdown';
const PAGE_SIZE = 500;
/** The error code that the protocol prescribes. */
const RESOURCE_NOT_FOUND = -32002;

const buildUri = (...parts: string[]) => `tarmac://${parts.map(encodeURIComponent).join('/')}`;

async function renderProject(tools: ToolCaller, title: string): Promise<string> {
  const { fields, body, actions } = await tools.json('get_project', { title });
  const frontMatter = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  const openActions =
    actions.length > 0 ? `\n## Open actions\n\n${actions.map(({ line }) => `${line}\n`).join('')}` : '';
  return `---\n${frontMatter.join('')}---\n${body.trimEnd()}\n${openActions}`;
}

interface ResourceKind {
  /** A value in braces stands for one or more segments of the path. */
  uriTemplate: string;
  name: string;
  description: string;
  requiredTool: OperationName;
  read(tools: ToolCaller, value: string): Promise<string>;
}

const RESOURCE_KINDS: ResourceKind[] = [
  {
    uriTemplate: 'tarmac://briefs/daily',
    name: 'Daily brief',
    description: 'What needs attention today',
    requiredTool: 'get_brief',
    read: (tools) => tools.text('get_brief', { kind: 'daily' }),
  },
  {
    uriTemplate: 'tarmac://briefs/weekly',
    name: 'Weekly brief',
    description: 'How the last 7 days went, and what is coming up',
    requiredTool: 'get_brief',
    read: (tools) => tools.text('get_brief', { kind: 'weekly' }),
  },
  {
    uriTemplate: 'tarmac://projects/{project}',
    name: 'Project',
    description: "A project's notes and open actions, by its filename or title",
    requiredTool: 'get_project',
    read: renderProject,
  },
  {
    uriTemplate: 'tarmac://briefs/project/{project}',
    name: 'Project brief',
    description: 'Where a project stands, by its filename or title',
    requiredTool: 'get_brief',
    read: (tools, project) => tools.text('get_brief', { kind: 'project', project }),
  },
  {
    uriTemplate: 'tarmac://briefs/run/{run_id}',
    name: 'Run report',
    description: 'What a run did',
    requiredTool: 'get_brief',
    read: (tools, run_id) => tools.text('get_brief', { kind: 'run', run_id }),
  },
  {
    uriTemplate: 'tarmac://briefs/saved/{+path}',
    name: 'Saved brief',
    description: "A file in the vault's briefs folder, as daily/2026-03-11.md",
    requiredTool: 'read_brief',
    read: async (tools, path) => (await tools.json('read_brief', { path: `briefs/${path}` })).body,
  },
];

const hasFixedUri = ({ uriTemplate }: ResourceKind) => !uriTemplate.includes('{');
const listOffered = (tools: ToolCaller) => RESOURCE_KINDS.filter(({ requiredTool }) => tools.has(requiredTool));

const listTemplates = (tools: ToolCaller) => ({
  resourceTemplates: listOffered(tools)
    .filter((kind) => !hasFixedUri(kind))
    .map(({ uriTemplate, name, description }) => ({ uriTemplate, name, description, mimeType })),
});

async function listProjects(tools: ToolCaller): Promise<Resource[]> {
  if (!tools.has('list_projects')) return [];
  const folders = (['active', 'incubator'] as const).map((folder) =>
    tools.json('list_projects', { folder, group_by: 'flat' }),
  );
  return (await Promise.all(folders))
    .flatMap(({ groups }) => groups.flatMap((group) => group.projects))
    .map(({ filename, title, folder, area }) => ({
      uri: buildUri('projects', filename),
      name: title,
      description: `Project in ${area} (${folder})`,
    }));
}

async function listSavedBriefs(tools: ToolCaller): Promise<Resource[]> {
  if (!tools.has('list_briefs')) return [];
  return (await tools.json('list_briefs', {})).briefs.map(({ path, title, kind, date }) => {
    const parts = path.split(/[\\/]/);
    return {
      uri: buildUri('briefs', 'saved', ...parts.slice(parts.lastIndexOf('briefs') + 1)),
      name: title,
      description: `Saved ${kind} brief of ${date}`,
    };
  });
}

async function listResources(tools: ToolCaller, cursor = '0') {
  if (!/^\d+$/.test(cursor)) throw new McpError(ErrorCode.InvalidParams, 'That is not a cursor of this server');
  const fixed = listOffered(tools)
    .filter(hasFixedUri)
    .map(({ uriTemplate: uri, name, description }) => ({ uri, name, description }));
  // Clients list resources as they connect, and some give up a server that fails then. A tool call says what is wrong.
  const inVault = await Promise.all(
    [listProjects(tools), listSavedBriefs(tools)].map((listing) => listing.catch(() => [])),
  );
  const all = [...fixed, ...inVault.flat()];
  const end = Number(cursor) + PAGE_SIZE;
  return {
    resources: all.slice(Number(cursor), end).map((resource) => ({ ...resource, mimeType })),
    ...(end < all.length && { nextCursor: String(end) }),
  };
}

async function readResource(tools: ToolCaller, uri: string) {
  const getUriPrefix = ({ uriTemplate }: ResourceKind) => uriTemplate.replace(/\{.*/, '');
  const kind = RESOURCE_KINDS.find((candidate) =>
    hasFixedUri(candidate) ? uri === candidate.uriTemplate : uri.startsWith(getUriPrefix(candidate)),
  );
  if (!kind) throw new McpError(RESOURCE_NOT_FOUND, `There is no resource ${truncate(uri, 200)}`);
  const text = await kind.read(tools, querystring.unescape(uri.slice(getUriPrefix(kind).length)));
  return { contents: [{ uri, mimeType, text }] };
}

/** Call this before the server connects. */
export function registerResources(server: Server, provider: ToolProvider): void {
  server.registerCapabilities({ resources: {} });
  server.setRequestHandler(ListResourcesRequestSchema, ({ params }, { signal }) =>
    listResources(createToolCaller(provider, signal), params?.cursor),
  );
  server.setRequestHandler(ListResourceTemplatesRequestSchema, (_, { signal }) =>
    listTemplates(createToolCaller(provider, signal)),
  );
  server.setRequestHandler(ReadResourceRequestSchema, ({ params }, { signal }) =>
    readResource(createToolCaller(provider, signal, RESOURCE_NOT_FOUND), params.uri),
  );
}
