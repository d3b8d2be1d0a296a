import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import type { AgentList, RepositoryPermissions } from '../../../shared/operations/agents.ts';
import type { InputOf, OperationName, OutputOf } from '../../../shared/operations/index.ts';
import type { PermissionLevel } from '../../../shared/run/agent-use.ts';
import { createCore } from '../../core/index.ts';
import { CLI_CALLER } from '../client/core.ts';
import { EXIT, type ExitCode, waitForStopSignal } from '../terminal/exit.ts';
import { columns, printable } from '../terminal/text.ts';

interface AgentCommandOptions {
  json?: boolean;
  cwd?: string;
}

const SOURCE_LABELS = { config: 'in the config', path: 'on PATH', installed: 'installed', missing: 'missing' };

/** Ctrl-C stops the operation, which ends the npm or the agent that it started. */
async function call<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
  const stop = new AbortController();
  void waitForStopSignal().then(() => stop.abort());
  const outcome = await createCore().invoke(name, input, { caller: CLI_CALLER, signal: stop.signal });
  if (!outcome.ok) throw new TarmacError(outcome.error.code, outcome.error.message);
  return outcome.value as OutputOf<Name>;
}

function print<Result>(result: Result, { json }: AgentCommandOptions, describe: (result: Result) => string): ExitCode {
  console.log(json ? JSON.stringify(result, null, 2) : printable(describe(result)));
  return EXIT.done;
}

function describeAgents({ agents, defaultAgent }: AgentList): string {
  const rows = agents.map(({ name, available, source, command = '', advice = command }) => [
    `${available ? '✓' : '·'} ${name}${name === defaultAgent ? ' (default)' : ''}`,
    SOURCE_LABELS[source],
    advice,
  ]);
  const verb = agents.some(({ available }) => available) ? 'default' : 'add';
  const note = defaultAgent ? '' : `\n\nThere is no default agent. \`tarmac agent ${verb} NAME\` sets one.`;
  return columns(rows) + note;
}

function describePermissions({ folder, permissions, answers }: RepositoryPermissions): string {
  const lines = answers.map(({ rule, decision }) => `  ${decision === 'approve' ? 'allow ' : 'refuse'}  ${rule}`);
  const heading = answers.length > 0 ? 'Remembered answers:' : 'No answer is remembered.';
  return [`The permission level of ${folder} is ${permissions}.`, heading, ...lines].join('\n');
}

export async function add(name: string, options: AgentCommandOptions): Promise<ExitCode> {
  if (process.stderr.isTTY) console.error('If the agent is missing, npm installs it now. That can take some minutes.');
  return print(await call('add_agent', { name }), options, ({ installed, defaultAgent }) =>
    [
      installed ? `Installed ${name} (${installed}).` : `${name} is there already.`,
      `The default agent is ${defaultAgent}.`,
      `It uses your own login. Check that with: tarmac agent test ${name}`,
    ].join('\n'),
  );
}

export const list = async (options: AgentCommandOptions) =>
  print(await call('list_agents', {}), options, describeAgents);

export async function test(name: string, options: AgentCommandOptions): Promise<ExitCode> {
  const result = await call('test_agent', { name });
  print(result, options, ({ model, answer, error }) =>
    error ? `✗ ${error}` : `✓ ${name} answered${model ? `, with the model ${model}` : ''}: ${answer}`,
  );
  return result.ok ? EXIT.done : EXIT.failed;
}

export const setDefault = async (name: string, options: AgentCommandOptions) =>
  print(await call('set_default_agent', { name }), options, describeAgents);

export async function permissions(level: PermissionLevel | undefined, options: AgentCommandOptions): Promise<ExitCode> {
  const folder = path.resolve(options.cwd ?? '.');
  const result = await (level
    ? call('set_permission_level', { folder, permissions: level })
    : call('get_permissions', { folder }));
  return print(result, options, describePermissions);
}

export async function forget(rule: string, options: AgentCommandOptions): Promise<ExitCode> {
  const folder = path.resolve(options.cwd ?? '.');
  return print(await call('revoke_answer', { folder, rule }), options, describePermissions);
}
