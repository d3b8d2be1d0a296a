// The import rules, which `npm run lint` checks. docs/architecture.md shows the same layers.
const FEATURES = ['agents', 'briefs', 'delegation', 'docs', 'runs', 'settings', 'setup', 'vault', 'workflows'];

/**
 * What each folder of src/main may import, besides itself, `platform` and src/shared. A feature's name stands for its
 * index.ts. Its other entries are named one by one: each lets a command start without loading the rest of the feature.
 */
const MAIN = {
  // The doors, and what they share. They reach a feature only through `core`.
  cli: ['core', 'host', 'mcp', 'sample', 'web'],
  desktop: ['core', 'host', 'registry'],
  web: ['host', 'registry'],
  host: ['core', 'mcp', 'registry', 'sample'],
  mcp: ['core', 'registry'],
  sample: ['core'],

  core: [
    ...['agents', 'briefs', 'delegation', 'docs', 'runs', 'settings', 'vault', 'registry'],
    ...['agents/acp/index.ts', 'agents/operations.ts', 'briefs/today.ts', 'docs/tools/index.ts', 'runs/operations.ts'],
    ...['setup/doctor.ts', 'setup/recovery.ts', 'vault/operations.ts', 'vault/watch.ts', 'workflows/store/index.ts'],
  ],

  delegation: ['briefs', 'runs', 'vault', 'workflows', 'registry'],
  briefs: ['docs', 'runs', 'vault', 'workflows', 'workflows/store/index.ts', 'registry'],
  runs: ['docs', 'workflows', 'registry'],
  agents: ['workflows', 'registry'],
  settings: ['workflows/store/index.ts', 'registry'],
  setup: ['workflows/store/index.ts', 'registry'],
  vault: ['registry'],
  docs: ['registry'],
  workflows: [],
  registry: [],
  platform: [],
};

/** What each layer of the page may import, besides itself and src/shared. */
const RENDERER = { app: ['features', 'data', 'ui'], features: ['data', 'ui'], data: [], ui: [] };

const oneOf = (names) => `(${names.join('|')})`;
const allow = (from, ...to) => ({ from: { path: from }, to: { path: to } });
function entryOf(name) {
  if (name.endsWith('.ts')) return `^src/main/${name.replace('.', '\\.')}$`;
  return [...FEATURES, 'core', 'registry'].includes(name) ? entryOf(`${name}/index.ts`) : `^src/main/${name}/`;
}

export default {
  allowed: [
    allow('^src/', '^src/shared/'),
    allow('^src/main/', '^src/main/platform/', '^resources/', '^package\\.json$'),
    ...Object.entries(MAIN).map(([folder, below]) =>
      allow(`^src/main/${folder}/`, `^src/main/${folder}/`, ...below.map(entryOf)),
    ),
    allow('^src/main/index\\.ts$', '^src/main/desktop/'),
    allow('^src/main/library\\.ts$', ...['agents/library.ts', 'workflows', 'workflows/archon/index.ts'].map(entryOf)),
    // The app implements the ports of Settings.
    { from: { path: '^src/main/(desktop|host)/' }, to: { path: entryOf('settings'), dependencyTypes: ['type-only'] } },
    ...Object.entries(RENDERER).map(([layer, below]) =>
      allow(`^src/renderer/${layer}/`, `^src/renderer/${oneOf([layer, ...below])}/`),
    ),
    allow('^src/renderer/main\\.tsx$', '^src/renderer/'),
    allow('^src/renderer/', '^resources/icons/'),

    // Packages
    { from: { path: '^src/main/' }, to: { dependencyTypes: ['core'] } },
    { from: { path: '^src/(main|renderer)/' }, to: { path: '^node_modules/', pathNot: '^node_modules/electron/' } },
    allow('^src/(main/desktop|preload)/', '^node_modules/electron/'),
    allow('^src/shared/', '^node_modules/zod/'),
  ],
  allowedSeverity: 'error',

  forbidden: [
    { name: 'folders-import-each-other', severity: 'error', scope: 'folder', from: {}, to: { circular: true } },
    {
      name: 'files-import-each-other',
      comment: 'Types do not count, since they are gone at run time.',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    // The folder rule takes a subfolder for part of its parent, so these two keep those from importing each other.
    ...[1, 2, 3, 4].map((depth) => ({
      name: 'subfolder-imports-its-parent',
      comment: 'What subfolders share goes in a subfolder of its own.',
      severity: 'error',
      from: { path: `^(src/${'[^/]+/'.repeat(depth)})[^/]+/` },
      to: { path: '^$1[^/]+$', pathNot: '^src/shared/[^/]+$' },
    })),
    {
      name: 'shared-helper-imports-a-subfolder',
      severity: 'error',
      from: { path: '^src/shared/[^/]+$' },
      to: { path: '^src/shared/.+/' },
    },
    {
      name: 'loaded-on-demand-elsewhere',
      severity: 'error',
      from: { pathNot: '^src/main/(core/features|cli/index|platform/system/heavy-packages)\\.ts$' },
      to: { dynamic: true },
    },
  ],

  options: {
    exclude: '\\.test\\.tsx?$',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
