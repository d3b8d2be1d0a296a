import type { RequestPermissionRequest, RequestPermissionResponse, SessionUpdate } from '@agentclientprotocol/sdk';
import type { Turn } from '../workflows/index.ts';
import { describeCall, type KnownCall, patched } from './tool-call.ts';

/** Turns what an agent sends during one prompt into the answer's text and into questions for a person. */
export class TurnListener {
  readonly #turn: Turn;
  readonly #log: (text: string) => void;
  readonly #calls = new Map<string, KnownCall>();
  #hasText = false;
  #interrupted = false;
  #messageId?: string | null;

  constructor(turn: Turn, log: (text: string) => void) {
    this.#turn = turn;
    this.#log = log;
  }

  hear(update: SessionUpdate): void {
    this.#turn.onActivity();
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') {
      if (update.status === 'completed' || update.status === 'failed') this.#calls.delete(update.toolCallId);
      else this.#calls.set(update.toolCallId, patched(this.#calls.get(update.toolCallId), update));
      if (update.sessionUpdate !== 'tool_call') return;
      this.#interrupted = true;
      this.#log(`\n[${update.title}]\n`);
    } else if (
      update.sessionUpdate === 'agent_message_chunk' &&
      update.content.type === 'text' &&
      update.content.text
    ) {
      // No part of an answer is marked as the last, and plain joining would give "Let me look.Done."
      const isNewMessage = Boolean(update.messageId && this.#messageId && update.messageId !== this.#messageId);
      if (this.#hasText && (this.#interrupted || isNewMessage)) this.#turn.onText('\n\n');
      this.#turn.onText(update.content.text);
      this.#hasText = true;
      this.#interrupted = false;
      this.#messageId = update.messageId ?? this.#messageId;
    }
  }

  async decide(
    { toolCall, options }: RequestPermissionRequest,
    withdrawn: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    const call = patched(this.#calls.get(toolCall.toolCallId), toolCall);
    const allowed = await this.#turn.askPermission(describeCall(call), withdrawn);
    // Ids and order are the agent's own. `allow_always` is never sent: the agent may keep it beyond this run.
    const kinds = allowed ? ['allow_once'] : ['reject_once', 'reject_always'];
    const [option] = kinds.flatMap((kind) => options.filter((offered) => offered.kind === kind));
    return {
      outcome:
        option && !this.#turn.signal.aborted
          ? { outcome: 'selected', optionId: option.optionId }
          : { outcome: 'cancelled' },
    };
  }
}
