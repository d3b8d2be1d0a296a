// A running agent that has been greeted, and the words for each way in which it can fail.

import { type ClientContext, client, type InitializeResponse, methods, RequestError } from '@agentclientprotocol/sdk';
import { messageOf } from '../../shared/errors.ts';
import { isObject } from '../../shared/objects.ts';
import { setAwakeTimeout } from '../platform/async/awake-timer.ts';
import { withTimeout } from '../platform/async/with-timeout.ts';
import { version } from '../platform/system/package.ts';
import { classifyError, NodeError, type SessionRequest } from '../workflows/index.ts';
import { type AgentProcess, LAST_WORDS_MS, startAgent } from './agent-process.ts';
import { NotSignedIn } from './not-signed-in.ts';
import { type Quirks, quirksOf } from './quirks.ts';
import type { Agent } from './roster.ts';
import type { TurnListener } from './turn-listener.ts';
import { Meter, Misconduct, openWire } from './wire.ts';

export const NOT_SIGNED_IN = -32000;

const PATIENCE_MS = 60_000;
const LONGEST_QUOTE = 2000;

const shellWord = (word: string) => (/^[\w@./:\\-]+$/.test(word) ? word : `"${word}"`);

export class Link {
  readonly who: string;
  greeting: InitializeResponse = { protocolVersion: 1 };
  readonly #agent: Agent;
  readonly #process: AgentProcess;
  readonly #connection: ReturnType<ReturnType<typeof client>['connect']>;
  readonly #meter = new Meter();
  /** Set only while a prompt is out: reopening a session may replay its old answers. */
  #turn?: { sessionId: string; listener: TurnListener };
  #fault?: NodeError;
  #closing?: Promise<void>;

  /** Starts the agent and greets it. */
  static async open(agent: Agent, request: SessionRequest): Promise<Link> {
    const env = { ...quirksOf(agent.identity)?.env?.(request), ...request.env };
    const link = new Link(agent, await startAgent(agent, { ...request, env }), request);
    await link.startUp('it did not answer', request.signal, () => link.#greet());

    // Only now is it known which agent this is, and it may need starting otherwise.
    const needed = Object.keys(link.quirks?.env?.(request) ?? {});
    if (needed.every((name) => name in env || name in (agent.env ?? {}))) return link;
    await link.close();
    return Link.open({ ...agent, identity: link.identity }, request);
  }

  private constructor(agent: Agent, agentProcess: AgentProcess, { log }: SessionRequest) {
    this.who = `The agent '${agent.name}'`;
    this.#agent = agent;
    this.#process = agentProcess;
    const { stdin, stdout, stderr, ended } = agentProcess;
    const onFault = (error: unknown) => {
      if (error instanceof Misconduct) this.#fail(error.message, 'FATAL');
    };
    const onUpdate = (params: unknown) => {
      if (isObject(params) && params.sessionId === this.#turn?.sessionId) this.#turn?.listener.hear(params.update);
    };
    this.#connection = client({ name: 'tarmac' })
      .onRequest(
        methods.client.session.requestPermission,
        ({ params, signal }) => this.#turn?.listener.decide(params, signal) ?? { outcome: { outcome: 'cancelled' } },
      )
      .connect(openWire({ stdin, stdout, meter: this.#meter, onUpdate, onFault, log }));
    stderr.on('data', (text: string) => {
      try {
        this.#meter.add('bytes', text.length);
      } catch (error) {
        stderr.pause();
        onFault(error);
      }
    });
    // Something that the agent started may hold its stdout open after it has died.
    void ended.then(() => withTimeout(LAST_WORDS_MS, this.#connection.closed)).finally(() => this.#connection.close());
  }

  get remote(): ClientContext {
    return this.#connection.agent;
  }

  get identity(): string | undefined {
    return this.greeting.agentInfo?.name ?? this.#agent.identity;
  }

  get quirks(): Quirks | undefined {
    return quirksOf(this.identity);
  }

  async #greet(): Promise<void> {
    const greeting = await this.remote.request(methods.agent.initialize, {
      protocolVersion: 1,
      clientInfo: { name: 'tarmac', version },
      // Without `notices`, some agents put their warnings into the answer.
      clientCapabilities: { session: { notices: {} } },
    });
    if (greeting?.protocolVersion !== 1)
      throw new Error(`it speaks version ${greeting?.protocolVersion} of the Agent Client Protocol, not version 1`);
    this.greeting = greeting;
  }

  /** A step before the first prompt. If it fails, takes too long or is stopped, the agent is ended. */
  async startUp<T>(ifLate: string, signal: AbortSignal, step: () => Promise<T>): Promise<T> {
    const timer = setAwakeTimeout(PATIENCE_MS, () =>
      this.#fail(`timed out: ${ifLate} in ${PATIENCE_MS / 1000} s`, 'UNKNOWN'),
    );
    const stop = () => this.#fail('was stopped before it was ready', 'UNKNOWN');
    signal.addEventListener('abort', stop);
    try {
      if (signal.aborted) stop();
      return await step();
    } catch (error) {
      const failure = await this.#explain(error);
      await this.close();
      throw failure;
    } finally {
      timer.clear();
      signal.removeEventListener('abort', stop);
    }
  }

  /** Gives what the agent sends for a session to `listener`, until `work` is done. */
  async during<T>(sessionId: string, listener: TurnListener, work: () => Promise<T>): Promise<T> {
    this.#meter.reset();
    this.#turn = { sessionId, listener };
    try {
      return await work();
    } catch (error) {
      throw await this.#explain(error);
    } finally {
      this.#turn = undefined;
    }
  }

  /** Every request that is out then fails. */
  #fail(deed: string, errorClass: NodeError['errorClass']): void {
    this.#fault ??= new NodeError(`${this.who} ${deed}${this.junkNote}`, errorClass);
    this.#connection.close();
  }

  /** To go on from a sentence about a failure. */
  get junkNote(): string {
    const { firstJunk } = this.#meter;
    return firstJunk ? `. In place of a message, it printed: ${firstJunk}` : '';
  }

  async #explain(error: unknown): Promise<NodeError> {
    if (this.#fault) return this.#fault;
    if (error instanceof NodeError) return error;
    if (error instanceof RequestError) return this.#explainRefusal(error);
    const ending = await withTimeout(LAST_WORDS_MS, this.#process.ended);
    if (!ending) {
      const deed = this.#process.stdout.readableEnded ? 'closed its output' : `failed: ${messageOf(error)}`;
      return new NodeError(`${this.who} ${deed}${this.junkNote}`, 'UNKNOWN');
    }
    const stderr = await this.#process.stderrTail();
    const when = this.#turn ? 'in the middle of its turn' : 'before it was ready';
    const message = `${this.who} ended with ${ending} ${when}${stderr ? `: ${stderr}` : ''}${this.junkNote}`;
    const errorClass = classifyError(stderr);
    return new NodeError(message, this.#turn && errorClass !== 'FATAL' ? 'TRANSIENT' : errorClass);
  }

  #explainRefusal({ code, message, data }: RequestError): NodeError {
    const details = isObject(data) ? (data.details ?? data.message) : data;
    const said = [message, typeof details === 'string' && details].filter(Boolean).join(': ').slice(0, LONGEST_QUOTE);
    if (code !== NOT_SIGNED_IN) {
      // Gemini gives the model's HTTP status as the code.
      const status = code > 0 ? ` (${code})` : '';
      return new NodeError(`${this.who} failed: ${said}${status}`, classifyError(said + status));
    }
    const command = this.quirks?.signIn?.(this.#agent.command).map(shellWord).join(' ');
    const how = command ? `\`${command}\`` : 'its own command';
    return new NotSignedIn(`${this.who} is not signed in (${said}). Sign in with ${how}, then try again.`, command);
  }

  close(): Promise<void> {
    this.#closing ??= this.#process.end().finally(() => this.#connection.close());
    return this.#closing;
  }
}
