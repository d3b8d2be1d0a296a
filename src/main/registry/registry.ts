import { type Contract, hasPersonOnlyArgument, type Outcome } from '../../shared/contracts/contract.ts';
import { TarmacError } from '../../shared/errors.ts';
import { describeIssues, plainMessages } from '../../shared/issues.ts';
import { isObject } from '../../shared/objects.ts';
import type { Clock } from '../platform/system/clock.ts';
import type { CallRecord } from './call-log.ts';
import { toFailure } from './failure.ts';
import { isDeeperThan, MAX_INPUT_DEPTH } from './nesting.ts';
import type { Call, Caller, Operation } from './operation.ts';

export type Invoke = (name: string, input: unknown, call: Call) => Promise<Outcome>;

interface RegistryOptions {
  /** Loads the feature that implements an operation. */
  find(name: string): Promise<Operation | undefined>;
  log(record: CallRecord): void;
  clock: Clock;
  /** Set when this process was started by a workflow node or its agent. */
  insideRun: boolean;
}

const MAX_LOGGED_NAME_LENGTH = 100;
const MAX_LOGGED_KEYS = 50;

const truncateName = (name: string) => name.slice(0, MAX_LOGGED_NAME_LENGTH);

const listGivenKeys = (input: unknown) =>
  isObject(input) ? Object.keys(input).filter((key) => input[key] !== undefined) : [];

/** The one way in for every door. It never throws, and it logs every call, failed ones too. */
export function createInvoke({ find, log, clock, insideRun }: RegistryOptions): Invoke {
  async function run(name: string, input: unknown, call: Call): Promise<unknown> {
    if (call.refusal) throw new TarmacError('permission_denied', call.refusal);
    const operation = await find(name);
    if (!operation || isHiddenFrom(call.caller, operation.contract))
      throw new TarmacError('not_found', `Unknown tool '${truncateName(name)}'`);
    const { contract } = operation;
    const isPerson = call.caller.door !== 'mcp' && !insideRun;
    if (contract.access === 'person' && !isPerson) {
      const where = insideRun ? 'from inside a run (TARMAC_RUN_ID is set)' : 'over MCP';
      throw new TarmacError('person_only', `Only a person may use ${name}, so it is refused ${where}`);
    }
    const parsed = parseInput(contract, input);
    if (contract.personOnly && !isPerson && hasPersonOnlyArgument(contract, parsed))
      throw new TarmacError('person_only', contract.personOnly.refusal);
    return operation.run(parsed, call);
  }

  return async (name, input, call) => {
    const start = performance.now();
    const outcome = await run(name, input, call).then(
      (value): Outcome => ({ ok: true, value }),
      (error): Outcome => ({ ok: false, error: toFailure(error) }),
    );
    log({
      time: clock.now().toISOString(),
      tool: truncateName(name),
      arg_keys: listGivenKeys(input).slice(0, MAX_LOGGED_KEYS).map(truncateName),
      ms: Math.round((performance.now() - start) * 100) / 100,
      error: outcome.ok ? null : outcome.error.code,
    });
    return outcome;
  };
}

/** One that is for a person is not hidden, so that an agent is told why it may not use it. */
function isHiddenFrom({ door }: Caller, { access, internal = false }: Contract): boolean {
  if (access === 'terminal') return door !== 'cli';
  return internal && access !== 'person' && door === 'mcp';
}

/** Refuses an argument such as `due` or `dueDate` when the tool has a `due_date` that was not given. */
function refuseMisnamed(known: string[], given: string[]): void {
  const normalize = (key: string) => key.toLowerCase().replace(/[_-]/g, '');
  const isSimilar = (a: string, b: string) => b.length > 2 && (a.startsWith(b) || a.endsWith(b));
  const missing = known.filter((key) => !given.includes(key));
  for (const key of given.filter((key) => !known.includes(key))) {
    const meant = missing.find(
      (other) => isSimilar(normalize(key), normalize(other)) || isSimilar(normalize(other), normalize(key)),
    );
    if (meant)
      throw new TarmacError('invalid_input', `There is no argument '${truncateName(key)}'. Did you mean '${meant}'?`);
  }
}

function parseInput({ input: schema, catchesMisnamed }: Contract, input: unknown): Record<string, unknown> {
  if (isDeeperThan(MAX_INPUT_DEPTH, input))
    throw new TarmacError('too_large', `The arguments are nested deeper than the limit of ${MAX_INPUT_DEPTH} levels`);
  // Models often send null for "not given". It stays only where the contract gives it a meaning.
  const meant = ([key, value]: [string, unknown]) =>
    value !== null || (Object.hasOwn(schema.shape, key) && schema.shape[key].safeParse(null).success);
  const given = isObject(input) ? Object.fromEntries(Object.entries(input).filter(meant)) : (input ?? {});
  const parsed = schema.safeParse(given, plainMessages);
  if (!parsed.success) throw new TarmacError('invalid_input', describeIssues(parsed.error));
  if (catchesMisnamed) refuseMisnamed(Object.keys(schema.shape), Object.keys(given));
  return parsed.data;
}
