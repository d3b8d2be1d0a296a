// How a command passes a call to the running app.
import { messageOf } from '../../../shared/errors.ts';
import type { InputOf, OperationName, OutputOf } from '../../../shared/operations/index.ts';
import type { createBridge } from '../../mcp/bridge.ts';
import { isAppListening } from '../../mcp/socket-address.ts';
import type { Home } from '../../platform/system/home.ts';
import { FailedAfterStartError } from '../terminal/exit.ts';
import { CLI_CALLER } from './core.ts';

export type LoadBridge = () => Promise<{ createBridge: typeof createBridge }>;

/** `command` is the name under which the app lists this client. */
export function createAppClient(home: Home, command: string, loadBridge: LoadBridge) {
  /** Resolves to undefined if this process must make the call itself. */
  async function forward(name: string, input: Record<string, unknown>) {
    // If the socket's address is unusable, the bridge decides whether that matters for this call.
    if (!(await isAppListening(home).catch(() => true))) return undefined;
    const bridge = (await loadBridge()).createBridge(home);
    const answer = await bridge.forward(name, input, { caller: { ...CLI_CALLER, name: command } }).catch((error) => {
      throw new FailedAfterStartError(messageOf(error));
    });
    await bridge.close();
    const [part] = answer?.content ?? [];
    return part?.type === 'text' ? { text: part.text, failed: Boolean(answer?.isError) } : undefined;
  }

  /** Like `forward`, but parses the JSON result and throws if the call failed. */
  async function call<Name extends OperationName>(
    name: Name,
    input: InputOf<Name>,
  ): Promise<OutputOf<Name> | undefined> {
    const answer = await forward(name, input);
    if (!answer) return undefined;
    const value = JSON.parse(answer.text);
    if (answer.failed) throw new Error(value.error);
    return value;
  }

  return { forward, call };
}
