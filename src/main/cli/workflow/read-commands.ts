// The `tarmac workflow` commands that change nothing.

import { runTitle } from '../../../shared/run/title.ts';
import { CLI_CALLER, resolveRunId } from '../client/core.ts';
import { EXIT } from '../terminal/exit.ts';
import { columns } from '../terminal/text.ts';
import { describeNodes, describeStop } from './format-run.ts';
import { type CommandSession, type CommonOptions, withSession } from './session.ts';

async function listRuns({ core, print }: CommandSession): Promise<void> {
  const { runs: summaries } = await core.call('list_recent_runs', {}, CLI_CALLER);
  const rows = summaries.map((run) => [
    run.runId,
    run.status,
    new Date(run.createdAt).toLocaleString('sv-SE').slice(0, 16),
    runTitle(run),
  ]);
  print({ runs: summaries }, () => columns(rows) || 'No runs yet. Start one with: tarmac workflow run NAME');
}

export const status = (typed: string | undefined, options: CommonOptions & { events?: boolean }) =>
  withSession(options, async (session) => {
    if (typed === undefined) return listRuns(session).then(() => EXIT.done);
    const request = { run_id: await resolveRunId(session.core, typed), evidence: !options.json };
    const { run: view, gates, events } = await session.core.call('get_full_run', request, CLI_CALLER);
    const history = () => columns(events.map(({ seq, at, type, nodeId = '' }) => [String(seq), at, type, nodeId]));
    const stop = describeStop({ run: view, gates }, options.store);
    const warnings = (view.warnings ?? []).map((warning) => `Warning: ${warning}`);
    session.print(options.events ? { ...view, events } : view, () =>
      [describeNodes(view), ...warnings, ...(options.events ? ['', history()] : []), stop].join('\n'),
    );
    return EXIT.done;
  });

export const list = (options: CommonOptions) =>
  withSession(options, async ({ core, cwd, print }) => {
    const { workflows, errors } = await core.call('list_workflows_here', { cwd }, CLI_CALLER);
    const rows = workflows.map(({ name, source, description }) => [
      name,
      source,
      description.trim().split('\n')[0] ?? '',
    ]);
    print({ workflows, errors }, () => [columns(rows), ...errors.map(({ error }) => `\nInvalid: ${error}`)].join('\n'));
    return EXIT.done;
  });

export const validate = (name: string | undefined, options: CommonOptions) =>
  withSession(options, async ({ core, cwd, print }) => {
    const { valid, errors, warnings } = await core.call('validate_workflows_here', { cwd, name }, CLI_CALLER);
    const lines = [...errors.map((error) => `Error: ${error}`), ...warnings.map((warning) => `Warning: ${warning}`)];
    print({ valid, errors, warnings }, () => [...lines, valid ? 'Valid.' : 'Not valid.'].join('\n'));
    return valid ? EXIT.done : EXIT.refused;
  });
