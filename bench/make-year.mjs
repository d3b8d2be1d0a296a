// A home after a year of use. Two hand-offs to `implement` are really run, with a scripted agent: one is merged, and one
// is left in its worktree. The rest are copies of their rows, logs, reports and lines, and real worktrees with a commit.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ulid } from 'ulid';
import { makeVault, projectFilename } from './make-vault.mjs';
import { openDatabase } from './measure.mjs';
import { serveWithProbe } from './stall-meter.mjs';

const AGENT = path.resolve(import.meta.dirname, '../test/support/scripted-agent.mjs');
const YEAR_MS = 365 * 86_400_000;
const REPOSITORY_FILES = 50;
const ANSWER = 'The redirect is lost when the session is renewed, so keep it in the query and test both ways.\n'.repeat(
  40,
);
const TABLES = ['workflow_runs', 'workflow_records', 'workflow_events', 'node_outputs'];

export const PROJECT = projectFilename(0);

function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

function furnish(home) {
  const repo = path.join(home, 'repo');
  write(path.join(home, '.gitconfig'), '[user]\nname = Bench\nemail = bench@example.invalid\n');
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, env: { PATH: process.env.PATH, HOME: home } });
  for (let file = 0; file < REPOSITORY_FILES; file++) write(path.join(repo, `part-${file % 5}/${file}.txt`), ANSWER);
  git(repo, 'init', '-q', '-b', 'main');
  git(repo, 'add', '.');
  git(repo, 'commit', '-qm', 'Start');

  const script = path.join(home, 'script.json');
  write(script, JSON.stringify({ log: path.join(home, 'agent.jsonl'), replies: [{ text: ANSWER }] }));
  const config = {
    ...makeVault(path.join(home, 'vault'), { projects: 200, actions: 1000 }),
    agents: { scripted: { command: process.execPath, args: [AGENT, script] } },
    default_agent: 'scripted',
    repositories: { [repo]: { check: 'seq 1000' } },
  };
  write(path.join(home, 'config.json'), JSON.stringify(config));
  return { repo, git };
}

async function handOff({ call }, repo, text) {
  await call('add_action', { text, context: '@laptop', project: PROJECT });
  const [{ id }] = (await call('search_actions', { query: text })).matches;
  const { runId: run_id } = await call('delegate_action', { id, workflow: 'implement', cwd: repo });
  for (;;) {
    const run = await call('get_run', { run_id, wait_seconds: 50 });
    if (run.report) return run;
    if (run.status !== 'paused') await sleep(50);
    else {
      write(path.join(run.cwd, 'work.txt'), text);
      await call('answer_approval', { run_id, decision: 'approve' });
    }
  }
}

/** Gives a function that makes one copy of a run, as of `time`, and gives the copy's branch and folder. */
function copierOf(run, home, database) {
  const rows = TABLES.map((table) => {
    const found = database.prepare(`SELECT * FROM ${table} WHERE ${table === TABLES[0] ? 'id' : 'run_id'} = ?`);
    const own = found.raw().all(run.runId);
    return { own, insert: database.prepare(`INSERT INTO ${table} VALUES (${own[0].map(() => '?')})`) };
  });
  const filesIn = (folder) =>
    fs
      .readdirSync(folder, { withFileTypes: true })
      .flatMap((entry) => (entry.isFile() ? path.join(folder, entry.name) : []));
  const files = [
    run.report,
    ...['logs/runs', 'artifacts'].flatMap((kind) => filesIn(path.join(home, kind, run.runId))),
  ];
  const texts = files.map((file) => [file, fs.readFileSync(file, 'utf8')]);
  const vault = path.join(home, 'vault/docs/execution_system');
  const lines = ['00k-next-actions/completed.md', `10k-projects/active/health/${PROJECT}.md`].map((name) => {
    const file = path.join(vault, name);
    const ending = new RegExp(`^.*${run.runId.slice(-6)}.*\n`, 'gim');
    return [file, fs.readFileSync(file, 'utf8').match(ending).join('')];
  });

  return (time) => {
    const id = ulid(time);
    const copied = (text) =>
      typeof text !== 'string'
        ? text
        : text
            .replaceAll(run.runId, id)
            .replaceAll(run.runId.slice(-6).toLowerCase(), id.slice(-6).toLowerCase())
            .replaceAll(run.createdAt.slice(0, 10), new Date(time).toISOString().slice(0, 10));
    for (const { own, insert } of rows) for (const row of own) insert.run(row.map(copied));
    for (const [file, text] of texts) write(copied(file), copied(text));
    for (const [file, text] of lines) fs.appendFileSync(file, copied(text));
    return { branch: copied(run.branch), cwd: copied(run.cwd) };
  };
}

/** Fills `home`. Every run is a hand-off of one project, which is the worst case for that project's brief. */
export async function makeYear(home, { runs, worktrees }) {
  const { repo, git } = furnish(home);
  const app = await serveWithProbe(home);
  const merged = await handOff(app, repo, 'Fix the login redirect');
  await app.call('merge_run', { run_id: merged.runId });
  const left = await handOff(app, repo, 'Fix the logout redirect');
  await app.close();

  const database = openDatabase(path.join(home, 'workflows.db'));
  const [copyMerged, copyLeft] = [merged, left].map((run) => copierOf(run, home, database));
  const copies = runs - 2;
  const toMake = [];
  database.transaction(() => {
    for (let count = 0; count < copies; count++) {
      const time = Math.round(Date.now() - YEAR_MS * (1 - count / copies) - 86_400_000);
      if (toMake.length < ((worktrees - 1) * (count + 1)) / copies - 0.5) toMake.push(copyLeft(time));
      else copyMerged(time);
    }
  })();
  database.close();
  for (const { branch, cwd } of toMake) git(repo, 'worktree', 'add', '-q', '-b', branch, cwd, left.branch);
}
