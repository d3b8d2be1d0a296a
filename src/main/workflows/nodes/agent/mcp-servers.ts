// The MCP servers of a session: Tarmac's own, and those of the node's `mcp` file.

import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { TarmacError } from '../../../../shared/errors.ts';
import { describeIssues, plainMessages } from '../../../../shared/issues.ts';
import { isObject } from '../../../../shared/objects.ts';
import { getVaultConfig } from '../../../../shared/run/origin.ts';
import { readConfigFile } from '../../../platform/config/config.ts';
import { digest } from '../../../platform/files/digest.ts';
import { findCommand } from '../../../platform/processes/find-program.ts';
import { expandTilde } from '../../../platform/system/home.ts';
import { packagePath } from '../../../platform/system/package.ts';
import type { McpServer } from '../../engine/ports/agent-port.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { fillTemplate } from '../../engine/scheduling/values.ts';
import { getOwnAgentFields } from '../../format/inspection/models.ts';
import { getCheckout } from '../../store/contract/contract.ts';
import { readRootRun } from './root-run.ts';

export const OWN_SERVER = 'tarmac';

type Warn = (message: string) => void;

/** Built only for a node with an `mcp` file, so that other runs do not pay for it. */
function buildServersSchema() {
  const text = z.union([z.string(), z.number(), z.boolean()], 'must be text').transform(String);
  const texts = z.record(z.string(), text).default({});

  return z.record(
    z.string(),
    z
      .object({
        type: z.enum(['stdio', 'http', 'streamable-http', 'sse']).optional(),
        command: z.string().min(1).optional(),
        args: z.array(text).default([]),
        env: texts,
        url: z.string().min(1).optional(),
        headers: texts,
      })
      .refine(({ command, url }) => Boolean(command) !== Boolean(url), 'needs either a command or a url'),
  );
}

const toPairs = (values: Record<string, string | undefined>) =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : { name, value }));

/** Made by Tarmac's server once this agent has connected to it, in any step of the run. */
const connectedMarkerFile = ({ workspace }: NodeContext, agent: string) =>
  path.join(workspace.logs, `.mcp-${digest(agent)}`);

/** For the end of a session, since an agent may connect only when it first wants a tool. Warns once in a run. */
export async function warnIfNeverConnected(context: NodeContext, agent: string): Promise<void> {
  const message = `The agent '${agent}' did not connect to Tarmac's MCP server, so it worked without Tarmac's tools.`;
  if (fs.existsSync(connectedMarkerFile(context, agent)) || context.log.state.warnings?.includes(message)) return;
  await context.emit({ type: 'node_warning', data: { message, ofRun: true } });
}

async function createOwnServer(context: NodeContext, agent: string, warn: Warn): Promise<McpServer[]> {
  const { home } = context.workspace;
  const { origin } = (await readRootRun(context)).log.record;
  const program = packagePath('bin', 'tarmac.cjs');
  if (!fs.existsSync(program)) {
    warn(`The agent does not get Tarmac's tools, since ${program} is missing.`);
    return [];
  }
  // Not every agent hands its own environment on.
  const env = toPairs({
    TARMAC_HOME: home.root,
    TARMAC_RUN_ID: context.log.record.id,
    TARMAC_CONTACT_FILE: connectedMarkerFile(context, agent),
    EXECUTION_SYSTEM_MCP_CONFIG: getVaultConfig(origin) ?? home.env.EXECUTION_SYSTEM_MCP_CONFIG,
    TZ: home.env.TZ,
    // In the desktop app this program is Electron, which that variable turns into Node.
    ELECTRON_RUN_AS_NODE: process.versions.electron && '1',
  });
  return [{ name: OWN_SERVER, command: process.execPath, args: [program, 'mcp'], env }];
}

/** The user's own folder comes first, as it does for commands and scripts. */
function findFile(written: string, { log: { record }, workspace, values }: NodeContext): string | undefined {
  const name = expandTilde(fillTemplate(written.trim(), values()), workspace.home.user);
  return [getCheckout(record), record.cwd]
    .map((folder) => path.resolve(folder, name))
    .find((file) => fs.existsSync(file));
}

const isServer = (value: unknown) => isObject(value) && typeof (value.command ?? value.url) === 'string';

function readServers(file: string, cwd: string, env: NodeJS.ProcessEnv, warn: Warn): McpServer[] {
  const content = readConfigFile(file);
  const { data, error } = buildServersSchema().safeParse(
    // VS Code's own files say `servers`.
    [content?.mcpServers, isServer(content?.servers) ? undefined : content?.servers].find(isObject) ?? content,
    plainMessages,
  );
  if (error) throw new TarmacError('bad_config', `The mcp file ${file} cannot be used: ${describeIssues(error)}`);

  const expandVariables = (values: Record<string, string>) =>
    toPairs(values).map(({ name, value }) => ({
      name,
      value: value.replace(/\$(?:\{([A-Za-z_]\w*)(?::-([^}$]*))?\}|([A-Za-z_]\w*))/g, (_, braced, fallback, bare) => {
        const found = Object.hasOwn(env, braced ?? bare) ? env[braced ?? bare] : undefined;
        if ((found ?? fallback) === undefined) warn(`$${braced ?? bare} in ${file} is not set, so it is empty.`);
        return found || fallback || '';
      }),
    }));

  return Object.entries(data).flatMap(([name, { type, command = '', args, url, ...server }]): McpServer[] => {
    if (name === OWN_SERVER) {
      warn(`The server '${name}' in ${file} is left out: Tarmac's own has that name.`);
      return [];
    }
    if (url) return [{ name, type: type === 'sse' ? type : 'http', url, headers: expandVariables(server.headers) }];
    // The protocol wants an absolute path.
    const program = findCommand(command, env.PATH, cwd);
    if (program) return [{ name, command: program, args, env: expandVariables(server.env) }];
    warn(`The command '${command}' of the server '${name}' in ${file} was not found, so the server is left out.`);
    return [];
  });
}

export async function listMcpServers(context: NodeContext, agent: string, warn: Warn): Promise<McpServer[]> {
  const own = await createOwnServer(context, agent, warn);
  const { mcp } = getOwnAgentFields(context.vertex.node);
  if (mcp === undefined) return own;
  const { path: written, optional } = typeof mcp === 'string' ? { path: mcp, optional: false } : mcp;
  const file = findFile(written, context);
  if (file) return [...own, ...readServers(file, context.log.record.cwd, context.workspace.env, warn)];
  if (!optional) throw new TarmacError('not_found', `The mcp file ${written} does not exist`);
  warn(`The optional mcp file ${written} does not exist, so its servers are left out.`);
  return own;
}
