import { outcomeText } from '../../../shared/contracts/contract.ts';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { truncate } from '../../../shared/format-text.ts';
import { isObject } from '../../../shared/objects.ts';
import { contracts, findContract } from '../../../shared/operations/index.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { createCore } from '../../core/index.ts';
import { CLI_CALLER, forwardToApp } from '../calling.ts';
import { EXIT, type ExitCode, waitForStopSignal } from '../exit.ts';
import { columns } from '../text.ts';

const STARTERS = ['run_workflow', 'delegate_action'];
const LONGEST_SUMMARY = 70;

function parseArguments(json: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw new TarmacError('invalid_input', `The arguments are not valid JSON: ${messageOf(error)}`);
  }
  if (isObject(value)) return value;
  throw new TarmacError('invalid_input', `The arguments must be a JSON object, such as '{"query": "tax"}'`);
}

function listTools(): ExitCode {
  console.log(columns(contracts.map(({ name, summary }) => [name, truncate(summary, LONGEST_SUMMARY)]).sort()));
  return EXIT.done;
}

export async function call(tool: string | undefined, json = '{}'): Promise<ExitCode> {
  if (tool === undefined) return listTools();
  if (!findContract(tool)) console.error('`tarmac call` alone lists the tools.');
  const input = parseArguments(json);
  const core = createCore();

  const inApp = await forwardToApp(core, 'tarmac call', tool, input);
  if (inApp) {
    console.log(inApp.text);
    return inApp.failed ? EXIT.failed : EXIT.done;
  }

  const outcome = await core.invoke(tool, input, { caller: CLI_CALLER });
  console.log(outcomeText(findContract(tool), outcome));
  // With no app to carry it on, a run that this call set going needs this process.
  const runId = outcome.ok && STARTERS.includes(tool) ? (outcome.value as RunView).runId : undefined;
  // Another process that serves the queue may be the one to start it.
  const stopped = async () => runId && (await core.runs()).engine.runToEnd(runId);
  await Promise.race([core.idle().then(stopped), waitForStopSignal()]);
  await core.close();
  if (outcome.ok) return EXIT.done;
  return outcome.error.code === 'person_only' ? EXIT.refused : EXIT.failed;
}
