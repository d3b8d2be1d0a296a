// An agent's question to its user is a run of one gate, so the tray, the command line and `get_run` all serve it.

import fs from 'node:fs/promises';
import path from 'node:path';
import { TarmacError } from '../../shared/errors.ts';
import { questionContracts } from '../../shared/operations/questions.ts';
import { getRunFolders } from '../platform/system/run-folders.ts';
import { implement } from '../registry/index.ts';
import { parseWorkflow } from '../workflows/index.ts';
import { WorkflowCatalog } from './catalog/workflow-catalog.ts';
import type { RunService } from './run-service.ts';
import { getStarterName } from './starter-name.ts';

const DETAILS_FILE = 'details.md';
/** Details up to this length go into the question, so that a terminal shows them. Longer ones are given as a file. */
const MAX_QUOTED_LENGTH = 600;
/** An agent that is stuck in a loop must not be able to bury the person in questions. */
const MAX_PAUSED_RUNS = 500;

/** The agent's text is passed as `$ARGUMENTS`, so that nothing in it is taken for a variable. */
function buildQuestionWorkflow(namesFile: boolean) {
  const message = namesFile ? `$ARGUMENTS\n\nDetails: $ARTIFACTS_DIR${path.sep}${DETAILS_FILE}` : '$ARGUMENTS';
  const gate = { id: 'approval', approval: { message, capture_response: true } };
  return parseWorkflow(JSON.stringify({ name: 'question', description: 'An agent asks its user.', nodes: [gate] }));
}

export const createQuestionOperations = (runs: RunService) =>
  implement(questionContracts, {
    request_approval: async ({ message, details = '' }, { caller }) => {
      const { home, engine } = runs;
      if ((await engine.list({ statuses: ['paused'] })).length >= MAX_PAUSED_RUNS)
        throw new TarmacError(
          'too_large',
          `The limit of ${MAX_PAUSED_RUNS} runs that wait for the user is reached. Ask again once they have answered some.`,
        );
      const isLong = details.length > MAX_QUOTED_LENGTH;
      // Not queued: the agent that asks may itself hold the last free slot.
      const { record } = await runs.prepare(
        await WorkflowCatalog.forApp(home, undefined, undefined),
        buildQuestionWorkflow(isLong),
        {
          origin: { startedBy: getStarterName(caller) },
          arguments: `${message.trim()}\n\n${isLong ? '' : details}`.trim(),
        },
      );
      if (details.trim()) {
        // A gate's evidence includes the Markdown among its run's artifacts.
        const { artifacts } = getRunFolders(home, record.id);
        await fs.mkdir(artifacts, { recursive: true, mode: 0o700 });
        await fs.writeFile(path.join(artifacts, DETAILS_FILE), details);
      }
      await engine.createAndStart(record);
      return runs.toToolView(await engine.waitForStop(record.id));
    },
  });
