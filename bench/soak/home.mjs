// The throwaway user: a vault, a git repository, a scripted agent and the workflows that actions are handed to.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const CONTEXTS = ['@laptop', '@phone', '@errands'];
/** The first has a repository, so its hand-offs get a worktree or queue for the folder. */
export const PROJECTS = ['site', 'garden', 'taxes'];

const AGENT = path.resolve(import.meta.dirname, '../../test/support/scripted-agent.mjs');

/** A step that leaves a trace. If Tarmac dies under it, it hangs on until it is ended or the soak is over. */
const step = (id, after, seconds) => ({
  id,
  depends_on: after,
  bash: `echo "$WORKFLOW_ID ${id}" >> "$SOAK/trace"; sleep ${seconds}
    kill -0 $PPID || while [ -e "$SOAK/soaking" ]; do sleep 1; done`,
});

export const WORKFLOWS = {
  diamond: [step('a', [], 0), step('b', ['a'], 1.5), step('c', ['a'], 3), step('d', ['b', 'c'], 0)],
  gated: [
    { id: 'plan', prompt: 'Plan $ARGUMENTS' },
    { id: 'gate', depends_on: ['plan'], approval: { message: 'Go ahead?' } },
    step('build', ['gate'], 2),
  ],
  asking: [step('look', [], 1), { id: 'work', depends_on: ['look'], prompt: 'Ask first' }],
  flaky: [
    step('a', [], 1),
    { id: 'once', depends_on: ['a'], bash: 'cd "$ARTIFACTS_DIR"; [ -e tried ] || { touch tried; exit 1; }' },
    step('z', ['once'], 0),
  ],
};

export const filesBelow = (folder) =>
  fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)) : [];

export const linesOf = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').slice(0, -1) : []);

export function createHome() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-soak-')));
  const at = (...parts) => path.join(root, ...parts);
  function write(file, content) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
    return file;
  }
  const list = (name) => write(at('vault/00k-next-actions', name), `# ${path.basename(name, '.md')}\n\n`);
  const project = (name, index) =>
    write(
      at(`vault/10k-projects/active/work/${name}.md`),
      `---\narea: Work\ntitle: ${name}\n${index === 0 ? `repo: ${at('repo')}\n` : ''}---\n# ${name}\n`,
    );

  const env = { PATH: process.env.PATH, HOME: at('user'), TARMAC_HOME: at('home'), SOAK: root };
  write(at('user/.gitconfig'), '[user]\nname = Soak\nemail = soak@example.org\n');
  write(at('repo/README.md'), '# Site\n');
  for (const args of [
    ['init', '-b', 'main'],
    ['add', '.'],
    ['commit', '-m', 'Start'],
  ])
    execFileSync('git', args, { cwd: at('repo'), env });

  for (const [name, nodes] of Object.entries(WORKFLOWS))
    write(at(`home/workflows/${name}.yaml`), { name, description: name, nodes });
  const replies = [
    { match: 'Ask first', permission: 'make test', text: 'Tested' },
    { delayMs: 300, text: 'The plan' },
  ];
  const script = write(at('agent.json'), { log: at('agent.jsonl'), replies });

  return {
    root,
    at,
    env,
    config: write(at('home/config.json'), {
      execution_system_repo_path: at('vault'),
      execution_system_dir: '.',
      areas: [{ name: 'Work', kebab: 'work' }],
      agents: { scripted: { command: process.execPath, args: [AGENT, script] } },
      default_agent: 'scripted',
    }),
    flag: write(at('soaking'), ''),
    lists: CONTEXTS.map((context) => list(`contexts/${context}.md`)),
    waiting: list('@waiting.md'),
    completed: list('completed.md'),
    projects: PROJECTS.map(project),
    reports: at('vault/briefs/runs'),
    /** Where the editor puts finished work, so that the vault keeps its size. */
    archive: { lines: write(at('archive/lines.md'), ''), reports: at('archive') },
  };
}
