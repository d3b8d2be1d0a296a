import type { Contract, Outcome } from '../../shared/contracts/contract.ts';
import { TarmacError } from '../../shared/errors.ts';
import { describeIssues, plainMessages } from '../../shared/issues.ts';
import { isObject } from '../../shared/objects.ts';
import type { Clock } from '../platform/system/clock.ts';
import type { CallRecord } from './call-log.ts';
import { toFailure } from './failure.ts';
import { DEEPEST_INPUT, isDeeperThan } from './nesting.ts';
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

const LONGEST_LOGGED_NAME = 100;
const MOST_LOGGED_KEYS = 50;

const clip = (name: string) => name.slice(0, LONGEST_LOGGED_NAME);

/** The one way in for every door. It never throws, and it logs every call, failed ones too. */
export function createInvoke({ find, log, clock, insideRun }: RegistryOptions): Invoke {
  async function run(name: string, input: unknown, call: Call): Promise<unknown> {
    if (call.refusal) throw new TarmacError('permission_denied', call.refusal);
    const operation = await find(name);
    if (!operation) throw new TarmacError('not_found', `Unknown tool '${clip(name)}'`);
    checkAccess(operation.contract, call.caller, insideRun);
    return operation.run(parseInput(operation.contract, input), call);
  }

  return async (name, input, call) => {
    const start = performance.now();
    const outcome = await run(name, input, call).then(
      (value): Outcome => ({ ok: true, value }),
      (error): Outcome => ({ ok: false, error: toFailure(error) }),
    );
    log({
      time: clock.now().toISOString(),
      tool: clip(name),
      arg_keys: isObject(input) ? Object.keys(input).slice(0, MOST_LOGGED_KEYS).map(clip) : [],
      ms: Math.round((performance.now() - start) * 100) / 100,
      error: outcome.ok ? null : outcome.error.code,
    });
    return outcome;
  };
}

function checkAccess({ name, access }: Contract, { door }: Caller, insideRun: boolean): void {
  if (access !== 'person' || (door !== 'mcp' && !insideRun)) return;
  const where = insideRun ? 'from inside a run (TARMAC_RUN_ID is set)' : 'over MCP';
  throw new TarmacError('person_only', `Only a person may use ${name}, so it is refused ${where}`);
}

/** Such as `due` or `dueDate`, where the tool has a `due_date` and was not given it. */
function refuseMisnamed(known: string[], given: string[]): void {
  const bare = (key: string) => key.toLowerCase().replace(/[_-]/g, '');
  const isLike = (a: string, b: string) => b.length > 2 && (a.startsWith(b) || a.endsWith(b));
  const missing = known.filter((key) => !given.includes(key));
  for (const key of given.filter((one) => !known.includes(one))) {
    const meant = missing.find((other) => isLike(bare(key), bare(other)) || isLike(bare(other), bare(key)));
    if (meant) throw new TarmacError('invalid_input', `There is no argument '${clip(key)}'. Did you mean '${meant}'?`);
  }
}

function parseInput({ input: schema, catchesMisnamed }: Contract, input: unknown): unknown {
  if (isDeeperThan(DEEPEST_INPUT, input))
    throw new TarmacError('too_large', `The arguments are nested deeper than the limit of ${DEEPEST_INPUT} levels`);
  // Models often send null for "not given". It stays only where the contract gives it a meaning.
  const meant = ([key, value]: [string, unknown]) =>
    value !== null || (Object.hasOwn(schema.shape, key) && schema.shape[key].safeParse(null).success);
  const given = isObject(input) ? Object.fromEntries(Object.entries(input).filter(meant)) : (input ?? {});
  const parsed = schema.safeParse(given, plainMessages);
  if (!parsed.success) throw new TarmacError('invalid_input', describeIssues(parsed.error));
  if (catchesMisnamed) refuseMisnamed(Object.keys(schema.shape), Object.keys(given));
  return parsed.data;
}
