// An agent's question to its user is a run of one gate, so the tray, the command line and `get_run` all serve it.
import fs from 'node:fs/promises';
import path from 'node:path';
import { TarmacError } from '../../shared/errors.ts';
import { requestApproval } from '../../shared/operations/questions.ts';
import { implement, type Operation } from '../registry/index.ts';
import { getRunFolders, parseWorkflow } from '../workflows/index.ts';
import { Catalogue } from './catalogue.ts';
import { startedBy } from './origin.ts';
import type { Runs } from './runs.ts';

const DETAILS_FILE = 'details.md';
/** Details up to this length stand in the question, where a terminal shows them. For longer ones it names the file. */
const LONGEST_QUOTED = 600;
/** An agent that is stuck in a loop must not be able to bury the person in questions. */
const MOST_PAUSED = 500;

/** The agent's words arrive as `$ARGUMENTS`, and nothing inside a value is filled in. */
function questionWorkflow(namesFile: boolean) {
  const message = namesFile ? `$ARGUMENTS\n\nDetails: $ARTIFACTS_DIR${path.sep}${DETAILS_FILE}` : '$ARGUMENTS';
  const gate = { id: 'approval', approval: { message, capture_response: true } };
  return parseWorkflow(JSON.stringify({ name: 'question', description: 'An agent asks its user.', nodes: [gate] }));
}

export const questionOperations = (runs: Runs): Operation[] => [
  implement(requestApproval, async ({ message, details = '' }, { caller }) => {
    const { home, engine } = runs;
    if ((await engine.list({ statuses: ['paused'] })).length >= MOST_PAUSED)
      throw new TarmacError(
        'too_large',
        `The limit of ${MOST_PAUSED} runs that wait for the user is reached. Ask again once they have answered some.`,
      );
    const isLong = details.length > LONGEST_QUOTED;
    // Not queued: the agent that asks may itself hold the last free place.
    const { record } = await runs.prepare(
      await Catalogue.guarded(home, undefined, undefined),
      questionWorkflow(isLong),
      {
        origin: { startedBy: startedBy(caller) },
        arguments: `${message.trim()}\n\n${isLong ? '' : details}`.trim(),
      },
    );
    if (details.trim()) {
      // A gate's evidence takes in the Markdown among its run's artifacts.
      const { artifacts } = getRunFolders(home, record.id);
      await fs.mkdir(artifacts, { recursive: true, mode: 0o700 });
      await fs.writeFile(path.join(artifacts, DETAILS_FILE), details);
    }
    await engine.createAndStart(record);
    return runs.show(await engine.waitForStop(record.id));
  }),
];
