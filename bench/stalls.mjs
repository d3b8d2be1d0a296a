// The longest stall of the built `tarmac serve` while it loads a very large vault, and in each docs tool on a large
// repository. Each stands beside a bare read of the same files. Exits 1 if one is over the target.
//   node bench/stalls.mjs [vault | docs [FOLDER]]      The docs tools write to FOLDER, so give them a copy.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeRepository } from './make-repository.mjs';
import { makeVault, projectFilename } from './make-vault.mjs';
import { fastest, scan } from './measure.mjs';
import { serveWithProbe } from './stall-meter.mjs';

const MAX_STALL_MS = 100;
const VAULT = { projects: 20_000, actions: 100_000 };
const REPOSITORY_FILES = 10_000;

const [only, givenRepository] = process.argv.slice(2);
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-bench-'));

/** Runs `steps` against a new app, and prints a row for each `step` that they take. */
async function measure(title, baselineMs, steps) {
  const app = await serveWithProbe(home);
  const rows = {};
  async function step(name, work) {
    const result = await work();
    const { stallMs, cpuMs } = await app.readStalls();
    if (stallMs > MAX_STALL_MS) process.exitCode = 1;
    rows[name] = {
      'longest stall, ms': Math.round(stallMs),
      'bare reads': Number((stallMs / baselineMs).toFixed(2)),
      'CPU of the main thread, ms': Math.round(cpuMs),
    };
    return result;
  }
  try {
    await steps(app.call, step);
  } finally {
    await app.close();
  }
  console.log(`${title}. A bare read takes ${baselineMs.toFixed(0)} ms.`);
  console.table(rows);
}

async function measureVault() {
  const root = path.join(home, 'vault');
  fs.writeFileSync(path.join(home, 'config.json'), JSON.stringify(makeVault(root, VAULT)));
  const title = `A vault of ${VAULT.projects} projects and ${VAULT.actions} actions`;
  await measure(title, await fastest(3, () => scan(root)), async (call, step) => {
    let known = [];
    async function mirror() {
      const { lists, shelves } = await call('mirror_vault', { known });
      known = [...lists, ...shelves].map(({ version }) => version);
      return lists;
    }
    /** What the page asks after any change. */
    const refresh = () => Promise.all([mirror(), call('get_today')]);
    const edit = (steps) => call('edit_vault', { steps, description: 'Edit' }).then(refresh);

    await step('start, with the watcher', () => sleep(1000));
    const [lists] = await step('mirror_vault and get_today', refresh);
    const { id } = lists.toSorted((a, b) => b.items.length - a.items.length)[0].items.at(-1);
    await step('again, nothing changed', refresh);
    await step('tick an action', () => edit([{ do: 'complete', id }]));
    await step('add an action', () => edit([{ do: 'add', text: 'Call Ann', context: '@laptop' }]));
    await step('add a project', () =>
      edit([{ do: 'create_project', title: 'Shed', area: 'Home', type: 'standard', folder: 'active' }]),
    );
    await step("a project's finished actions", () =>
      call('list_completed_actions', { filter_project: projectFilename(0) }),
    );
  });
}

const feature_name = 'search';
const plan_file_path = `coderef/working/${feature_name}/plan.json`;
const DOCS_CALLS = {
  generate_foundation_docs: { write: true },
  generate_individual_doc: { template_name: 'api' },
  generate_quickref_interactive: {},
  add_changelog_entry: {
    version: '1.0.0',
    change_type: 'feature',
    severity: 'minor',
    title: 'Search',
    description: 'Adds search',
    files: ['README.md'],
    reason: 'Asked for',
    impact: 'None',
  },
  get_changelog: {},
  update_changelog: { version: '1.0.1' },
  establish_standards: {},
  audit_codebase: {},
  check_consistency: { files: ['README.md'] },
  gather_context: {
    feature_name,
    description: 'Search the whole vault',
    goal: 'Find any note',
    requirements: ['Fast'],
  },
  analyze_project_for_planning: { feature_name },
  create_plan: { feature_name, write: true },
  validate_implementation_plan: { plan_file_path },
  generate_plan_review_report: { plan_file_path },
  inventory_manifest: {},
  dependency_inventory: { scan_security: false },
  api_inventory: {},
  database_inventory: {},
  config_inventory: {},
  test_inventory: {},
  documentation_inventory: {},
};

async function measureDocs() {
  const root = path.resolve(givenRepository ?? path.join(home, 'repository'));
  if (!givenRepository) makeRepository(root, REPOSITORY_FILES);
  fs.rmSync(path.join(home, 'config.json'), { force: true });
  const title = givenRepository ?? `A repository of ${REPOSITORY_FILES} files`;
  await measure(title, await fastest(3, () => scan(root, /\.(tsx?|css|py)$/)), async (call, step) => {
    await step('start', () => {});
    for (const [tool, input] of Object.entries(DOCS_CALLS))
      await step(tool, () => call(tool, { project_path: root, ...input }));
  });
}

try {
  if (only !== 'docs') await measureVault();
  if (only !== 'vault') await measureDocs();
  console.log(`The longest stall is ${process.exitCode ? 'over' : 'within'} the target of ${MAX_STALL_MS} ms.`);
} finally {
  fs.rmSync(home, { recursive: true, force: true });
}
