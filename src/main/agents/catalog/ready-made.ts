// The agents that need no config, at the versions that Tarmac was tested with.
import fs from 'node:fs';
import path from 'node:path';
import { readConfigFile } from '../../platform/config/config.ts';
import type { Home } from '../../platform/system/home.ts';

export interface ReadyMadeAgent {
  package: string;
  version: string;
  program: string;
  args: string[];
  /** What it calls itself in `agentInfo.name`. */
  identity: string;
}

export const CLAUDE = '@agentclientprotocol/claude-agent-acp';
export const CODEX = '@agentclientprotocol/codex-acp';
export const GEMINI = 'gemini-cli';
export const OPENCODE = 'OpenCode';

export const READY_MADE_AGENTS = new Map<string, ReadyMadeAgent>([
  ['claude', { package: CLAUDE, version: '0.101.0', program: 'claude-agent-acp', args: [], identity: CLAUDE }],
  ['codex', { package: CODEX, version: '2.13.0', program: 'codex-acp', args: [], identity: CODEX }],
  [
    'gemini',
    { package: '@google/gemini-cli', version: '0.72.0', program: 'gemini', args: ['--acp'], identity: GEMINI },
  ],
  ['opencode', { package: 'opencode-ai', version: '1.19.5', program: 'opencode', args: ['acp'], identity: OPENCODE }],
]);

export const installFolder = (home: Home, name: string): string => home.path('agents', name);

/** Where npm puts the programs of what it installs in `folder`. */
export const npmBinFolder = (folder: string): string => path.join(folder, 'node_modules', '.bin');

/** Reads the version from the program's npm package, since starting an agent to ask it takes seconds. */
export function readInstalledVersion(name: string, program: string): string | undefined {
  const folder = path.join('node_modules', READY_MADE_AGENTS.get(name)?.package ?? name, path.sep);
  const realPath = fs.realpathSync(program);
  const start = realPath.lastIndexOf(folder);
  if (start < 0) return undefined;
  const version = readConfigFile(path.join(realPath.slice(0, start), folder, 'package.json'))?.version;
  return typeof version === 'string' ? version : undefined;
}
