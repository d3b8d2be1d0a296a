// The `tarmac workflow` commands that only look.

import { uniqueBy } from '../../../shared/collections.ts';
import { ENDED_STATUSES, type RunEvent, UNENDED_STATUSES } from '../../../shared/run/events.ts';
import { runTitle } from '../../../shared/run/title.ts';
import { Catalogue } from '../../runs/index.ts';
import { EXIT } from '../exit.ts';
import { columns } from '../text.ts';
import { runNamed } from './run-named.ts';
import { type CommonOptions, inSession, type Session } from './session.ts';
import { stopInWords } from './stop.ts';
import { describeNodes } from './words.ts';

const LATEST_ENDED = 20;

async function listRuns({ runs, print }: Session): Promise<void> {
  const heads = [
    ...(await runs.engine.list({ statuses: UNENDED_STATUSES })),
    ...(await runs.engine.list({ statuses: ENDED_STATUSES, limit: LATEST_ENDED })),
  ];
  const summaries = await runs.summaries(uniqueBy(heads, ({ id }) => id).sort((a, b) => (a.id < b.id ? 1 : -1)));
  const rows = summaries.map((run) => [
    run.runId,
    run.status,
    new Date(run.createdAt).toLocaleString('sv-SE').slice(0, 16),
    runTitle(run),
  ]);
  print({ runs: summaries }, () => columns(rows) || 'No runs yet. Start one with: tarmac workflow run NAME');
}

export const status = (typed: string | undefined, options: CommonOptions & { events?: boolean }) =>
  inSession(options, async (session) => {
    if (typed === undefined) return listRuns(session).then(() => EXIT.done);
    const runId = await runNamed(session.runs, typed);
    const events: RunEvent[] = [];
    const view = await session.runs.whole(
      await session.runs.engine.waitForStop(runId, { onEvent: (event) => events.push(event), until: () => true }),
    );
    const history = () => columns(events.map(({ seq, at, type, nodeId = '' }) => [String(seq), at, type, nodeId]));
    const stop = await stopInWords(session, view);
    const warnings = (view.warnings ?? []).map((warning) => `Warning: ${warning}`);
    session.print(options.events ? { ...view, events } : view, () =>
      [describeNodes(view), ...warnings, ...(options.events ? ['', history()] : []), stop].join('\n'),
    );
    return EXIT.done;
  });

export const list = (options: CommonOptions) =>
  inSession(options, async ({ runs, cwd, print }) => {
    const { workflows, errors } = (await Catalogue.typedIn(runs.home, cwd)).list();
    const rows = workflows.map(({ name, source, description }) => [
      name,
      source,
      description.trim().split('\n')[0] ?? '',
    ]);
    print({ workflows, errors }, () => [columns(rows), ...errors.map(({ error }) => `\nInvalid: ${error}`)].join('\n'));
    return EXIT.done;
  });

export const validate = (name: string | undefined, options: CommonOptions) =>
  inSession(options, async ({ runs, cwd, print }) => {
    const catalogue = await Catalogue.typedIn(runs.home, cwd);
    const { valid, errors, warnings } = await runs.validate(catalogue, catalogue.select(name));
    const lines = [...errors.map((error) => `Error: ${error}`), ...warnings.map((warning) => `Warning: ${warning}`)];
    print({ valid, errors, warnings }, () => [...lines, valid ? 'Valid.' : 'Not valid.'].join('\n'));
    return valid ? EXIT.done : EXIT.refused;
  });
