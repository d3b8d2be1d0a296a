import type { RequestPermissionRequest, RequestPermissionResponse } from '@agentclientprotocol/sdk';
import { logPart } from '../../shared/run/log.ts';
import type { SessionRequest, Turn } from '../workflows/index.ts';
import type { Quirks } from './quirks.ts';
import { describeCall, type KnownCall, patched, readCall } from './tool-call.ts';
import { readUpdate } from './updates.ts';
import { Misconduct } from './wire.ts';

const MOST_TOOL_CALLS = 10_000;
const LOGGED_CHARACTERS = 4000;
const LAST_WORDS_CHARACTERS = 2000;

type Setting = Pick<SessionRequest, 'log' | 'warn' | 'mcpServers'>;

const cut = (text: string) => (text.length > LOGGED_CHARACTERS ? `${text.slice(0, LOGGED_CHARACTERS)}…` : text);

/** Turns what an agent sends during one prompt into the answer's text, its cost, and questions for a person. */
export class TurnListener {
  /** The end of its latest message. */
  lastWords = '';
  /** It has said that the turn failed, whatever it gives as the reason for stopping. */
  hasFailed = false;
  wasRefused = false;
  readonly #turn: Turn;
  readonly #setting: Setting;
  readonly #quirks?: Quirks;
  readonly #calls = new Map<string, KnownCall & { number: number }>();
  #callCount = 0;
  #interrupted = false;
  #messageId?: string;

  constructor(turn: Turn, setting: Setting, quirks?: Quirks) {
    this.#turn = turn;
    this.#setting = setting;
    this.#quirks = quirks;
  }

  /** A request was refused, and no word has come since the last tool call. */
  get endsAtRefusal(): boolean {
    return this.wasRefused && this.#interrupted;
  }

  hear(sent: unknown): void {
    this.#turn.onActivity();
    const update = readUpdate(sent);
    switch (update?.sessionUpdate) {
      case 'agent_message_chunk':
        if (update.content.text) this.#say(update.content.text, update.messageId);
        break;
      case 'tool_call':
      case 'tool_call_update': {
        const known = this.#calls.get(update.toolCallId);
        const call = patched(known, update);
        const isNew = update.sessionUpdate === 'tool_call';
        this.#interrupted ||= isNew;
        if ((isNew || !known) && ++this.#callCount > MOST_TOOL_CALLS)
          throw new Misconduct(`made over ${MOST_TOOL_CALLS} tool calls in one turn`);
        const number = isNew || !known ? this.#callCount : known.number;
        const ended = update.status === 'completed' || update.status === 'failed';
        this.#calls.set(update.toolCallId, ended ? { title: call.title, number } : { ...call, number });
        const { log } = this.#setting;
        // The first title may be a placeholder, and the input may come later.
        if (number !== known?.number || call.title !== known.title || update.rawInput !== undefined) {
          const text = cut(describeCall({ ...call, title: undefined }, ''));
          log(logPart({ kind: 'tool', call: number, title: call.title ?? call.name ?? 'A tool call', text }));
        }
        if (ended) {
          const text = cut((update.content ?? []).flatMap(({ content }) => content?.text ?? []).join('\n'));
          log(logPart({ kind: 'result', call: number, title: update.status, text }));
        }
        break;
      }
      case 'usage_update':
        this.#turn.onUsage?.({ sessionCostUsd: update.cost.amount });
        break;
      case 'session_info_update':
        this.hasFailed ||= this.#quirks?.isFailure?.(update._meta) ?? false;
        break;
      case 'notice':
        this.#setting.log(
          logPart({ kind: 'note', title: [update.title, update.description].filter(Boolean).join(': ') }),
        );
    }
  }

  #say(text: string, messageId = this.#messageId): void {
    // No part of an answer is marked as the last, and plain joining would give "Let me look.Done."
    const isNewMessage = this.#interrupted || (this.#messageId !== undefined && messageId !== this.#messageId);
    if (this.lastWords && isNewMessage) this.#turn.onText('\n\n');
    this.#turn.onText(text);
    this.lastWords = ((isNewMessage ? '' : this.lastWords) + text).slice(-LAST_WORDS_CHARACTERS);
    this.#interrupted = false;
    this.#messageId = messageId;
  }

  async decide(
    { toolCall, options }: RequestPermissionRequest,
    withdrawn: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    const call = patched(this.#calls.get(toolCall.toolCallId), toolCall);
    const servers = this.#setting.mcpServers?.map(({ name }) => name) ?? [];
    const facts = { ...readCall(call), ...this.#quirks?.readCall?.(call, servers) };
    this.#interrupted = true;
    const allowed = await this.#turn.askPermission(describeCall(call), withdrawn, facts);
    if (this.#turn.signal.aborted) return { outcome: { outcome: 'cancelled' } };

    // Ids and order are the agent's own. `allow_always` is never sent: the agent may keep it beyond this run.
    const kinds = allowed ? ['allow_once'] : ['reject_once', 'reject_always'];
    const [option] = kinds.flatMap((kind) => options.filter((offered) => offered.kind === kind));
    if (allowed && !option)
      this.#setting.warn('The agent offered no way to allow a call just once, so it was not made.');
    this.wasRefused ||= !allowed || !option;
    return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
  }
}
