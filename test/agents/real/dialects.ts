// How each real agent is pointed at the mock model, with telemetry and updates off, and what its tools are called.

interface Step {
  tool: string;
  input: object;
}

export interface Dialect {
  /** The agent's whole environment beyond the sandbox's, and the files of its scratch home. */
  setUp(url: string, signedIn: boolean): { env?: Record<string, string>; files?: Record<string, string> };
  write(file: string, text: string): Step;
  /** A shell command that the agent asks about. */
  shell(command: string): Step;
  /** Part of its advice for signing in. Without a login, opencode would pick a hosted model, so it has none. */
  signIn?: string;
  /** It gives up its turn when a command is refused. */
  stopsWhenRefused?: true;
  reportsCost?: true;
}

const codexConfig = (url: string, signedIn: boolean) => `model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
analytics = { enabled = false }
feedback = { enabled = false }
features = { plugins = false, apps = false }

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
requires_openai_auth = ${!signedIn}
`;

const GEMINI_SETTINGS = {
  model: { name: 'gemini-2.5-flash' },
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

const opencodeConfig = (url: string) => ({
  model: 'anthropic/claude-sonnet-4-5',
  small_model: 'anthropic/claude-sonnet-4-5',
  enabled_providers: ['anthropic'],
  provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: 'made-up' } } },
});

export const DIALECTS: Record<string, Dialect> = {
  claude: {
    setUp: (url, signedIn) => ({
      env: {
        ANTHROPIC_BASE_URL: url,
        ...(signedIn && { ANTHROPIC_API_KEY: 'made-up' }),
        ENABLE_TOOL_SEARCH: 'false',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      },
    }),
    write: (file_path, content) => ({ tool: '^Write$', input: { file_path, content } }),
    shell: (command) => ({ tool: '^Bash$', input: { command } }),
    signIn: '--cli auth login',
    reportsCost: true,
  },
  codex: {
    setUp: (url, signedIn) => ({ files: { '.codex/config.toml': codexConfig(url, signedIn) } }),
    write: (file, text) => ({
      tool: '^exec_command$',
      input: { cmd: `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${file}\n+${text}\n*** End Patch\nEND` },
    }),
    shell: (cmd) => ({
      tool: '^exec_command$',
      input: { cmd, sandbox_permissions: 'require_escalated', justification: 'A test' },
    }),
    signIn: 'codex login',
    stopsWhenRefused: true,
  },
  gemini: {
    setUp: (url, signedIn) => ({
      env: { GOOGLE_GEMINI_BASE_URL: url, ...(signedIn && { GEMINI_API_KEY: 'made-up' }) },
      files: { '.gemini/settings.json': JSON.stringify(GEMINI_SETTINGS) },
    }),
    write: (file_path, content) => ({ tool: '^write_file$', input: { file_path, content } }),
    shell: (command) => ({ tool: '^run_shell_command$', input: { command } }),
    signIn: 'gemini`',
  },
  opencode: {
    setUp: (url) => ({
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(opencodeConfig(url)),
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
        OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
        OPENCODE_DISABLE_SHARE: '1',
        npm_config_offline: 'true',
      },
    }),
    write: (filePath, content) => ({ tool: '^write$', input: { filePath, content } }),
    shell: (command) => ({ tool: '^bash$', input: { command, description: 'A test' } }),
    stopsWhenRefused: true,
    reportsCost: true,
  },
};
