// The `tarmac` command of this very copy, for MCP clients and for the user's shell.
import path from 'node:path';
import { TarmacError } from '../../shared/errors.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import type { Launch } from '../../shared/operations/settings.ts';
import { shellQuote } from '../../shared/shell-quote.ts';
import { writeAtomically } from '../platform/files/atomic-file.ts';
import { readText } from '../platform/files/read.ts';
import { type Home, openHome } from '../platform/system/home.ts';
import { packagePath } from '../platform/system/package.ts';

const SCRIPT_MARKER = 'Written by Tarmac';

const getOwnCommand = (): Launch => ({
  command: process.execPath,
  args: [packagePath('bin', 'tarmac.cjs')],
  // In the desktop app that program is Electron, which this turns into Node.
  env: process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
});

export function getMcpLaunch(home: Home): Launch {
  const { command, args, env } = getOwnCommand();
  const isDefaultHome = home.root === openHome({ HOME: home.user }).root;
  return { command, args: [...args, 'mcp'], env: isDefaultHome ? env : { ...env, TARMAC_HOME: home.root } };
}

function buildPosixScript({ command, args, env }: Launch): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const line = ['exec', 'env', ...variables, command, ...args].map(shellQuote).join(' ');
  return `#!/bin/sh\n# ${SCRIPT_MARKER}\n${line} "$@"\n`;
}

function buildBatchScript({ command, args, env }: Launch): string {
  const variables = Object.entries(env).map(([name, value]) => `set ${name}=${value}`);
  const words = [command, ...args].map((word) => `"${word.replaceAll('%', '%%')}"`);
  // Without `chcp`, a path with an accent in it would be read in the console's old code page.
  return [
    '@echo off',
    `rem ${SCRIPT_MARKER}`,
    'chcp 65001 >nul',
    'setlocal',
    ...variables,
    `${words.join(' ')} %*`,
    '',
  ].join('\r\n');
}

export async function installCommand({ env, user }: Home): Promise<OutputOf<'install_command'>> {
  const launch = getOwnCommand();
  // macOS runs an app that has not been moved since its download from a new place each time.
  if (launch.command.includes('/AppTranslocation/'))
    throw new TarmacError('unavailable', 'Move Tarmac to the Applications folder first, and open it from there.');
  const [file, script] =
    process.platform === 'win32'
      ? [path.join(user, 'AppData/Local/Microsoft/WindowsApps/tarmac.cmd'), buildBatchScript(launch)]
      : [path.join(user, '.local/bin/tarmac'), buildPosixScript(launch)];
  if (readText(file)?.includes(SCRIPT_MARKER) === false)
    throw new TarmacError('conflict', `${file} is there already, and was not put there by Settings. It is unchanged.`);
  await writeAtomically(file, script, 0o755);
  const folders = env.PATH?.split(path.delimiter) ?? [];
  return { file, onPath: folders.some((folder) => path.relative(folder, path.dirname(file)) === '') };
}
