// Set-up instructions for each MCP client. Tarmac only shows them, and edits no other app's config.
import type { Launch } from '../../../shared/operations/settings.ts';
import { shellQuote } from '../../../shared/shell-quote.ts';

interface McpClient {
  title: string;
  /** Matches the name that it gives when it connects. */
  namePattern: RegExp;
  setUp(launch: Launch, platform: string): { how: string; text: string };
}

const quoteForWindows = (word: string) => (/^[\w=:\\.-]+$/.test(word) ? word : `"${word}"`);

const setUpByCommand =
  (words: (program: string[], variables: string[]) => string[]): McpClient['setUp'] =>
  ({ command, args, env }, platform) => {
    const variables = Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
    const text = words([command, ...args], variables).map(platform === 'win32' ? quoteForWindows : shellQuote);
    return { how: 'Run this in a terminal, then start a new session.', text: text.join(' ') };
  };

const setUpByJson =
  (file: (platform: string) => string): McpClient['setUp'] =>
  ({ env, ...program }, platform) => ({
    how: `Add this to ${file(platform)}, then restart the client.`,
    text: JSON.stringify(
      { mcpServers: { tarmac: { ...program, ...(Object.keys(env).length > 0 && { env }) } } },
      null,
      2,
    ),
  });

const CLAUDE_FOLDERS: Record<string, string> = {
  darwin: '~/Library/Application Support/Claude/',
  win32: '%APPDATA%\\Claude\\',
};

// `--env` may take every word up to the next option, so one always follows it.
export const MCP_CLIENTS = {
  claude: {
    title: 'Claude Code',
    namePattern: /^claude-code/i,
    setUp: setUpByCommand((program, env) => [
      'claude',
      'mcp',
      'add',
      '--scope',
      'user',
      'tarmac',
      ...env,
      '--',
      ...program,
    ]),
  },
  codex: {
    title: 'Codex',
    namePattern: /^codex/i,
    setUp: setUpByCommand((program, env) => ['codex', 'mcp', 'add', 'tarmac', ...env, '--', ...program]),
  },
  gemini: {
    title: 'Gemini CLI',
    namePattern: /^gemini/i,
    setUp: setUpByCommand((program, env) => ['gemini', 'mcp', 'add', ...env, '--scope', 'user', 'tarmac', ...program]),
  },
  opencode: {
    title: 'opencode',
    namePattern: /^opencode/i,
    setUp: setUpByCommand((program, env) => ['opencode', 'mcp', 'add', 'tarmac', ...env, '--', ...program]),
  },
  claudeDesktop: {
    title: 'Claude Desktop',
    namePattern: /^claude-ai/i,
    setUp: setUpByJson((platform) => `${CLAUDE_FOLDERS[platform] ?? ''}claude_desktop_config.json`),
  },
  cursor: { title: 'Cursor', namePattern: /^cursor/i, setUp: setUpByJson(() => '~/.cursor/mcp.json') },
  other: { title: 'Another client', namePattern: /^/, setUp: setUpByJson(() => "the client's list of MCP servers") },
} satisfies Record<string, McpClient>;

export type McpClientId = keyof typeof MCP_CLIENTS;

export const identifyClient = (name: string): McpClientId =>
  (Object.keys(MCP_CLIENTS) as McpClientId[]).find((id) => MCP_CLIENTS[id].namePattern.test(name)) ?? 'other';
