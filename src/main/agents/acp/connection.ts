// The connection to a running agent, and the error message for each way in which it can fail.

import { type ClientContext, client, type InitializeResponse, methods, RequestError } from '@agentclientprotocol/sdk';
import { messageOf } from '../../../shared/errors.ts';
import { isObject } from '../../../shared/objects.ts';
import { setAwakeTimeout } from '../../platform/async/awake-timer.ts';
import { withTimeout } from '../../platform/async/with-timeout.ts';
import { version } from '../../platform/system/package.ts';
import { classifyError, NodeError, type SessionRequest } from '../../workflows/index.ts';
import type { Agent } from '../catalog/find-agents.ts';
import { type AgentProcess, EXIT_GRACE_MS, startAgent } from './agent-process.ts';
import { NotSignedInError } from './not-signed-in-error.ts';
import { findQuirks, type Quirks } from './quirks.ts';
import { AgentMisbehaviorError, createTransport, OutputMeter } from './transport.ts';
import type { TurnListener } from './turn-listener.ts';

export const NOT_SIGNED_IN_CODE = -32000;

const STARTUP_TIMEOUT_MS = 60_000;
const MAX_QUOTED_CHARACTERS = 2000;

const quoteIfNeeded = (word: string) => (/^[\w@./:\\-]+$/.test(word) ? word : `"${word}"`);

export class AgentConnection {
  /** "The agent 'name'", to begin a message with. */
  readonly label: string;
  handshake: InitializeResponse = { protocolVersion: 1 };
  readonly #agent: Agent;
  readonly #process: AgentProcess;
  readonly #client: ReturnType<ReturnType<typeof client>['connect']>;
  readonly #meter = new OutputMeter();
  /** Set only while a prompt is pending, because an agent may replay old answers when it reopens a session. */
  #turn?: { sessionId: string; listener: TurnListener };
  #failure?: NodeError;
  #closing?: Promise<void>;

  /** Starts the agent's process and performs the `initialize` handshake. */
  static async open(agent: Agent, request: SessionRequest): Promise<AgentConnection> {
    const env = { ...findQuirks(agent.identity)?.env?.(request), ...request.env };
    const connection = new AgentConnection(agent, await startAgent(agent, { ...request, env }), request);
    await connection.runStartupStep('it did not answer', request.signal, () => connection.#initialize());

    // The handshake tells which agent this is. If that agent needs variables that it lacks, restart it with them.
    const requiredVariables = Object.keys(connection.quirks?.env?.(request) ?? {});
    if (requiredVariables.every((name) => name in env || name in (agent.env ?? {}))) return connection;
    await connection.close();
    return AgentConnection.open({ ...agent, identity: connection.identity }, request);
  }

  private constructor(agent: Agent, agentProcess: AgentProcess, { log }: SessionRequest) {
    this.label = `The agent '${agent.name}'`;
    this.#agent = agent;
    this.#process = agentProcess;
    const { stdin, stdout, stderr, ended } = agentProcess;
    const onError = (error: unknown) => {
      if (error instanceof AgentMisbehaviorError) this.#fail(error.message, 'FATAL');
    };
    const onUpdate = (params: unknown) => {
      if (isObject(params) && params.sessionId === this.#turn?.sessionId)
        this.#turn?.listener.handleUpdate(params.update);
    };
    this.#client = client({ name: 'tarmac' })
      .onRequest(
        methods.client.session.requestPermission,
        ({ params, signal }) =>
          this.#turn?.listener.handlePermissionRequest(params, signal) ?? { outcome: { outcome: 'cancelled' } },
      )
      .connect(createTransport({ stdin, stdout, meter: this.#meter, onUpdate, onError, log }));
    stderr.on('data', (text: string) => {
      try {
        this.#meter.add('bytes', text.length);
      } catch (error) {
        stderr.pause();
        onError(error);
      }
    });
    // Something that the agent started may hold its stdout open after it has died.
    void ended.then(() => withTimeout(EXIT_GRACE_MS, this.#client.closed)).finally(() => this.#client.close());
  }

  get rpc(): ClientContext {
    return this.#client.agent;
  }

  get identity(): string | undefined {
    return this.handshake.agentInfo?.name ?? this.#agent.identity;
  }

  get quirks(): Quirks | undefined {
    return findQuirks(this.identity);
  }

  async #initialize(): Promise<void> {
    const handshake = await this.rpc.request(methods.agent.initialize, {
      protocolVersion: 1,
      clientInfo: { name: 'tarmac', version },
      // Without `notices`, some agents put their warnings into the answer.
      clientCapabilities: { session: { notices: {} } },
    });
    if (handshake?.protocolVersion !== 1)
      throw new Error(`it speaks version ${handshake?.protocolVersion} of the Agent Client Protocol, not version 1`);
    this.handshake = handshake;
  }

  /** Runs a step that precedes the first prompt. If it fails, times out or is aborted, the agent is stopped. */
  async runStartupStep<T>(timeoutReason: string, signal: AbortSignal, step: () => Promise<T>): Promise<T> {
    const timer = setAwakeTimeout(STARTUP_TIMEOUT_MS, () =>
      this.#fail(`timed out: ${timeoutReason} in ${STARTUP_TIMEOUT_MS / 1000} s`, 'UNKNOWN'),
    );
    const stop = () => this.#fail('was stopped before it was ready', 'UNKNOWN');
    signal.addEventListener('abort', stop);
    try {
      if (signal.aborted) stop();
      return await step();
    } catch (error) {
      const failure = await this.#toNodeError(error);
      await this.close();
      throw failure;
    } finally {
      timer.clear();
      signal.removeEventListener('abort', stop);
    }
  }

  /** Routes the session's updates and permission requests to `listener` until `work` is done. */
  async runTurn<T>(sessionId: string, listener: TurnListener, work: () => Promise<T>): Promise<T> {
    this.#meter.reset();
    this.#turn = { sessionId, listener };
    try {
      return await work();
    } catch (error) {
      throw await this.#toNodeError(error);
    } finally {
      this.#turn = undefined;
    }
  }

  /** Closes the connection, which makes every pending request fail with this error. */
  #fail(problem: string, errorClass: NodeError['errorClass']): void {
    this.#failure ??= new NodeError(`${this.label} ${problem}${this.invalidOutputNote}`, errorClass);
    this.#client.close();
  }

  /** A suffix for an error message that quotes the agent's first invalid line. Empty if there was none. */
  get invalidOutputNote(): string {
    const { firstInvalidLine } = this.#meter;
    return firstInvalidLine ? `. In place of a message, it printed: ${firstInvalidLine}` : '';
  }

  async #toNodeError(error: unknown): Promise<NodeError> {
    if (this.#failure) return this.#failure;
    if (error instanceof NodeError) return error;
    if (error instanceof RequestError) return this.#describeRequestError(error);
    const exitReason = await withTimeout(EXIT_GRACE_MS, this.#process.ended);
    if (!exitReason) {
      const problem = this.#process.stdout.readableEnded ? 'closed its output' : `failed: ${messageOf(error)}`;
      return new NodeError(`${this.label} ${problem}${this.invalidOutputNote}`, 'UNKNOWN');
    }
    const stderr = await this.#process.stderrTail();
    const when = this.#turn ? 'in the middle of its turn' : 'before it was ready';
    const message = `${this.label} ended with ${exitReason} ${when}${stderr ? `: ${stderr}` : ''}${this.invalidOutputNote}`;
    const errorClass = classifyError(stderr);
    return new NodeError(message, this.#turn && errorClass !== 'FATAL' ? 'TRANSIENT' : errorClass);
  }

  #describeRequestError({ code, message, data }: RequestError): NodeError {
    const details = isObject(data) ? (data.details ?? data.message) : data;
    const reason = [message, typeof details === 'string' && details]
      .filter(Boolean)
      .join(': ')
      .slice(0, MAX_QUOTED_CHARACTERS);
    if (code !== NOT_SIGNED_IN_CODE) {
      // Gemini gives the model's HTTP status as the code.
      const status = code > 0 ? ` (${code})` : '';
      return new NodeError(`${this.label} failed: ${reason}${status}`, classifyError(reason + status));
    }
    const command = this.quirks?.signIn?.(this.#agent.command).map(quoteIfNeeded).join(' ');
    const signInHint = command ? `\`${command}\`` : 'its own command';
    return new NotSignedInError(
      `${this.label} is not signed in (${reason}). Sign in with ${signInHint}, then try again.`,
      command,
    );
  }

  close(): Promise<void> {
    this.#closing ??= this.#process.end().finally(() => this.#client.close());
    return this.#closing;
  }
}
