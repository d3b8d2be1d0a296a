// Projects and briefs as MCP resources, for a person to attach to a conversation.
import querystring from 'node:querystring';
import { ErrorCode, McpError, type Resource } from '@modelcontextprotocol/sdk/types.js';
import { truncate } from '../../shared/format-text.ts';
import type { OperationName } from '../../shared/operations/index.ts';
import { type Desk, RESOURCE_NOT_FOUND } from './readings.ts';

const mimeType = 'text/markdown';
const PAGE = 500;

const uriOf = (...parts: string[]) => `tarmac://${parts.map(encodeURIComponent).join('/')}`;

async function projectText(desk: Desk, title: string): Promise<string> {
  const { fields, body, actions } = await desk.json('get_project', { title });
  const head = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  const open = actions.length > 0 ? `\n## Open actions\n\n${actions.map(({ line }) => `${line}\n`).join('')}` : '';
  return `---\n${head.join('')}---\n${body.trimEnd()}\n${open}`;
}

interface Kind {
  /** A value in braces stands for one or more segments of the path. */
  uriTemplate: string;
  name: string;
  description: string;
  needs: OperationName;
  read(desk: Desk, value: string): Promise<string>;
}

const KINDS: Kind[] = [
  {
    uriTemplate: 'tarmac://briefs/daily',
    name: 'Daily brief',
    description: 'What needs attention today',
    needs: 'get_brief',
    read: (desk) => desk.text('get_brief', { kind: 'daily' }),
  },
  {
    uriTemplate: 'tarmac://briefs/weekly',
    name: 'Weekly brief',
    description: 'How the last 7 days went, and what is coming up',
    needs: 'get_brief',
    read: (desk) => desk.text('get_brief', { kind: 'weekly' }),
  },
  {
    uriTemplate: 'tarmac://projects/{project}',
    name: 'Project',
    description: "A project's notes and open actions, by its filename or title",
    needs: 'get_project',
    read: projectText,
  },
  {
    uriTemplate: 'tarmac://briefs/project/{project}',
    name: 'Project brief',
    description: 'Where a project stands, by its filename or title',
    needs: 'get_brief',
    read: (desk, project) => desk.text('get_brief', { kind: 'project', project }),
  },
  {
    uriTemplate: 'tarmac://briefs/run/{run_id}',
    name: 'Run report',
    description: 'What a run did',
    needs: 'get_brief',
    read: (desk, run_id) => desk.text('get_brief', { kind: 'run', run_id }),
  },
  {
    uriTemplate: 'tarmac://briefs/saved/{+path}',
    name: 'Saved brief',
    description: "A file in the vault's briefs folder, as daily/2026-03-11.md",
    needs: 'read_brief',
    read: async (desk, path) => (await desk.json('read_brief', { path: `briefs/${path}` })).body,
  },
];

const isFixed = ({ uriTemplate }: Kind) => !uriTemplate.includes('{');
const offered = (desk: Desk) => KINDS.filter(({ needs }) => desk.has(needs));

export const listTemplates = (desk: Desk) => ({
  resourceTemplates: offered(desk)
    .filter((kind) => !isFixed(kind))
    .map(({ uriTemplate, name, description }) => ({ uriTemplate, name, description, mimeType })),
});

async function projects(desk: Desk): Promise<Resource[]> {
  if (!desk.has('list_projects')) return [];
  const folders = (['active', 'incubator'] as const).map((folder) =>
    desk.json('list_projects', { folder, group_by: 'flat' }),
  );
  return (await Promise.all(folders))
    .flatMap(({ groups }) => groups.flatMap((group) => group.projects))
    .map(({ filename, title, folder, area }) => ({
      uri: uriOf('projects', filename),
      name: title,
      description: `Project in ${area} (${folder})`,
    }));
}

async function savedBriefs(desk: Desk): Promise<Resource[]> {
  if (!desk.has('list_briefs')) return [];
  return (await desk.json('list_briefs', {})).briefs.map(({ path, title, kind, date }) => {
    const parts = path.split(/[\\/]/);
    return {
      uri: uriOf('briefs', 'saved', ...parts.slice(parts.lastIndexOf('briefs') + 1)),
      name: title,
      description: `Saved ${kind} brief of ${date}`,
    };
  });
}

export async function listResources(desk: Desk, cursor = '0') {
  if (!/^\d+$/.test(cursor)) throw new McpError(ErrorCode.InvalidParams, 'That is not a cursor of this server');
  const fixed = offered(desk)
    .filter(isFixed)
    .map(({ uriTemplate: uri, name, description }) => ({ uri, name, description }));
  // Clients list resources as they connect, and some give up a server that fails then. A tool call says what is wrong.
  const inVault = await Promise.all([projects(desk), savedBriefs(desk)].map((listing) => listing.catch(() => [])));
  const all = [...fixed, ...inVault.flat()];
  const end = Number(cursor) + PAGE;
  return {
    resources: all.slice(Number(cursor), end).map((resource) => ({ ...resource, mimeType })),
    ...(end < all.length && { nextCursor: String(end) }),
  };
}

export async function readResource(desk: Desk, uri: string) {
  const prefixOf = ({ uriTemplate }: Kind) => uriTemplate.replace(/\{.*/, '');
  const kind = KINDS.find((one) => (isFixed(one) ? uri === one.uriTemplate : uri.startsWith(prefixOf(one))));
  if (!kind) throw new McpError(RESOURCE_NOT_FOUND, `There is no resource ${truncate(uri, 200)}`);
  const text = await kind.read(desk, querystring.unescape(uri.slice(prefixOf(kind).length)));
  return { contents: [{ uri, mimeType, text }] };
}
