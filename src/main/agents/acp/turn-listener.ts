import type { RequestPermissionRequest, RequestPermissionResponse } from '@agentclientprotocol/sdk';
import { formatLogPart } from '../../../shared/run/log.ts';
import type { SessionRequest, Turn } from '../../workflows/index.ts';
import { parseUpdate } from './message-schemas.ts';
import type { Quirks } from './quirks.ts';
import { describeToolCall, mergeToolCall, parseToolCall, type ReportedToolCall } from './tool-call.ts';
import { AgentMisbehaviorError } from './transport.ts';

const MAX_TOOL_CALLS = 10_000;
const MAX_LOGGED_CHARACTERS = 4000;
const MAX_LAST_MESSAGE_CHARACTERS = 2000;

type TurnContext = Pick<SessionRequest, 'log' | 'warn' | 'mcpServers'>;

const truncateForLog = (text: string) =>
  text.length > MAX_LOGGED_CHARACTERS ? `${text.slice(0, MAX_LOGGED_CHARACTERS)}…` : text;

/** Turns what an agent sends during one prompt into the answer's text, its cost, and questions for a person. */
export class TurnListener {
  /** The end of the agent's latest message. */
  lastMessage = '';
  /** The agent has reported that the turn failed, whatever its stop reason says. */
  hasFailed = false;
  wasRefused = false;
  readonly #turn: Turn;
  readonly #context: TurnContext;
  readonly #quirks?: Quirks;
  readonly #calls = new Map<string, ReportedToolCall & { number: number }>();
  #callCount = 0;
  #hasToolCallSinceText = false;
  #messageId?: string;

  constructor(turn: Turn, context: TurnContext, quirks?: Quirks) {
    this.#turn = turn;
    this.#context = context;
    this.#quirks = quirks;
  }

  /** True if a permission was refused and the agent has sent no text since its last tool call. */
  get endedAfterRefusal(): boolean {
    return this.wasRefused && this.#hasToolCallSinceText;
  }

  handleUpdate(rawUpdate: unknown): void {
    this.#turn.onActivity();
    const update = parseUpdate(rawUpdate);
    switch (update?.sessionUpdate) {
      case 'agent_message_chunk':
        if (update.content.text) this.#appendText(update.content.text, update.messageId);
        break;
      case 'tool_call':
      case 'tool_call_update': {
        const previous = this.#calls.get(update.toolCallId);
        const call = mergeToolCall(previous, update);
        const isNew = update.sessionUpdate === 'tool_call';
        this.#hasToolCallSinceText ||= isNew;
        if ((isNew || !previous) && ++this.#callCount > MAX_TOOL_CALLS)
          throw new AgentMisbehaviorError(`made over ${MAX_TOOL_CALLS} tool calls in one turn`);
        const number = isNew || !previous ? this.#callCount : previous.number;
        const ended = update.status === 'completed' || update.status === 'failed';
        this.#calls.set(update.toolCallId, ended ? { title: call.title, number } : { ...call, number });
        const { log } = this.#context;
        // The first title may be a placeholder, and the input may come later.
        if (number !== previous?.number || call.title !== previous.title || update.rawInput !== undefined) {
          const text = truncateForLog(describeToolCall({ ...call, title: undefined }, ''));
          log(formatLogPart({ kind: 'tool', call: number, title: call.title ?? call.name ?? 'A tool call', text }));
        }
        if (ended) {
          const text = truncateForLog((update.content ?? []).flatMap(({ content }) => content?.text ?? []).join('\n'));
          log(formatLogPart({ kind: 'result', call: number, title: update.status, text }));
        }
        break;
      }
      case 'usage_update':
        this.#turn.onUsage?.({ sessionCostUsd: update.cost.amount });
        break;
      case 'session_info_update':
        this.hasFailed ||= this.#quirks?.isFailureMeta?.(update._meta) ?? false;
        break;
      case 'notice':
        this.#context.log(
          formatLogPart({ kind: 'note', title: [update.title, update.description].filter(Boolean).join(': ') }),
        );
    }
  }

  #appendText(text: string, messageId = this.#messageId): void {
    // Chunks do not mark the end of a message, and simply joining them would give "Let me look.Done."
    const isNewMessage = this.#hasToolCallSinceText || (this.#messageId !== undefined && messageId !== this.#messageId);
    if (this.lastMessage && isNewMessage) this.#turn.onText('\n\n');
    this.#turn.onText(text);
    this.lastMessage = ((isNewMessage ? '' : this.lastMessage) + text).slice(-MAX_LAST_MESSAGE_CHARACTERS);
    this.#hasToolCallSinceText = false;
    this.#messageId = messageId;
  }

  async handlePermissionRequest(
    { toolCall, options }: RequestPermissionRequest,
    withdrawn: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    const call = mergeToolCall(this.#calls.get(toolCall.toolCallId), toolCall);
    const servers = this.#context.mcpServers?.map(({ name }) => name) ?? [];
    const details = { ...parseToolCall(call), ...this.#quirks?.parseToolCall?.(call, servers) };
    this.#hasToolCallSinceText = true;
    const allowed = await this.#turn.askPermission(describeToolCall(call), withdrawn, details);
    if (this.#turn.signal.aborted) return { outcome: { outcome: 'cancelled' } };

    // Ids and order are the agent's own. `allow_always` is never sent: the agent may keep it beyond this run.
    const kinds = allowed ? ['allow_once'] : ['reject_once', 'reject_always'];
    const [option] = kinds.flatMap((kind) => options.filter((offered) => offered.kind === kind));
    if (allowed && !option)
      this.#context.warn('The agent offered no way to allow a call just once, so it was not made.');
    this.wasRefused ||= !allowed || !option;
    return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
  }
}
