// Sets a session's mode, model and effort, in that order: the efforts on offer depend on the model.
import { methods, type NewSessionResponse, type SessionConfigOption } from '@agentclientprotocol/sdk';
import type { AgentSession, OptionName, SessionRequest } from '../workflows/index.ts';
import type { Link } from './link.ts';

export interface OpenedSession extends NewSessionResponse {
  /** In place of `configOptions`, from a draft of the protocol that Gemini still speaks. */
  models?: { currentModelId?: string; availableModels?: { modelId: string }[] } | null;
}

type Options = SessionConfigOption[] | null | undefined;

const MOST_NAMED_VALUES = 12;

/** Ids are the agent's own, so an option is found by its category. */
function optionFor(options: Options, category: string) {
  const option = options?.find((one) => one.category === category);
  if (option?.type !== 'select') return undefined;
  const values = option.options
    .flatMap((entry) => ('options' in entry ? entry.options : entry))
    .map(({ value }) => value);
  return { id: option.id, current: option.currentValue, values };
}

/** Those of a workflow that the agent takes. */
export const takenBy = ({ quirks }: Link, { configOptions }: OpenedSession): readonly OptionName[] =>
  quirks?.takes ?? (optionFor(configOptions, 'thought_level') ? ['effort'] : []);

export async function tune(
  link: Link,
  session: OpenedSession,
  request: SessionRequest,
): Promise<Pick<AgentSession, 'model' | 'usual'>> {
  const { remote, who, quirks } = link;
  const { sessionId, modes, models } = session;
  const { model, effort, warn } = request;
  let options = session.configOptions;

  async function choose(category: string, value: string): Promise<boolean> {
    const option = optionFor(options, category);
    if (!option?.values.includes(value)) return false;
    const answer = await remote.request(methods.agent.session.setConfigOption, {
      sessionId,
      configId: option.id,
      value,
    });
    options = answer?.configOptions ?? options;
    return true;
  }
  function notOffered(what: string, offered: string[] = []): void {
    const named = offered.slice(0, MOST_NAMED_VALUES).join(', ') + (offered.length > MOST_NAMED_VALUES ? ', …' : '');
    warn(`${who} does not offer ${what}, so it uses its default.${named && ` It offers: ${named}.`}`);
  }

  const askingMode = quirks?.askingMode?.(request);
  const modeId = askingMode ?? 'default';
  // A reopened session may come without its list of modes, and still have lost its mode.
  const hasMode = modes
    ? modes.availableModes.some(({ id }) => id === modeId)
    : askingMode && !optionFor(options, 'mode');
  if (hasMode) await remote.request(methods.agent.session.setMode, { sessionId, modeId });
  else if (!(await choose('mode', modeId)) && askingMode)
    warn(`${who} no longer has the mode '${modeId}', so it may act without asking.`);

  let draftModel = models?.currentModelId;
  const current = () => ({
    model: optionFor(options, 'model')?.current ?? draftModel,
    effort: optionFor(options, 'thought_level')?.current,
  });
  const offeredModels = optionFor(options, 'model')?.values ?? models?.availableModels?.map(({ modelId }) => modelId);
  async function chooseModel(modelId: string): Promise<boolean> {
    if ((await choose('model', modelId)) || modelId === current().model) return true;
    if (!offeredModels?.includes(modelId)) return false;
    await remote.request('session/set_model', { sessionId, modelId });
    draftModel = modelId;
    return true;
  }

  const usual = request.usual ?? current();
  if (!model || !(await chooseModel(model))) {
    if (model) notOffered(`the model '${model}'`, offeredModels);
    if (usual.model && usual.model !== current().model) await chooseModel(usual.model);
  }
  if (!effort || !(await choose('thought_level', effort))) {
    const efforts = optionFor(options, 'thought_level')?.values;
    // Of an agent that has no efforts at all, the start of the run has warned already.
    if (effort && (efforts || takenBy(link, session).includes('effort')))
      notOffered(`the effort '${effort}' with this model`, efforts);
    if (request.usual?.effort && request.usual.effort !== current().effort)
      await choose('thought_level', request.usual.effort);
  }
  return { model: current().model, usual: (usual.model ?? usual.effort) ? usual : undefined };
}
