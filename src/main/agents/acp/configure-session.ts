// Sets a session's mode, model and effort, in that order: the efforts on offer depend on the model.
import { methods, type NewSessionResponse, type SessionConfigOption } from '@agentclientprotocol/sdk';
import type { AgentSession, OptionName, SessionRequest } from '../../workflows/index.ts';
import type { AgentConnection } from './connection.ts';

export interface OpenedSession extends NewSessionResponse {
  /** In place of `configOptions`, from a draft of the protocol that Gemini still speaks. */
  models?: { currentModelId?: string; availableModels?: { modelId: string }[] } | null;
}

type ConfigOptions = SessionConfigOption[] | null | undefined;

const MAX_LISTED_VALUES = 12;

/** Ids are the agent's own, so an option is found by its category. */
function findOption(options: ConfigOptions, category: string) {
  const option = options?.find((candidate) => candidate.category === category);
  if (option?.type !== 'select') return undefined;
  const values = option.options
    .flatMap((entry) => ('options' in entry ? entry.options : entry))
    .map(({ value }) => value);
  return { id: option.id, currentValue: option.currentValue, values };
}

/** The workflow options that this agent supports. */
export const listSupportedOptions = (
  { quirks }: AgentConnection,
  { configOptions }: OpenedSession,
): readonly OptionName[] => quirks?.supportedOptions ?? (findOption(configOptions, 'thought_level') ? ['effort'] : []);

export async function configureSession(
  connection: AgentConnection,
  session: OpenedSession,
  request: SessionRequest,
): Promise<Pick<AgentSession, 'model' | 'usual'>> {
  const { rpc, label, quirks } = connection;
  const { sessionId, modes, models } = session;
  const { model, effort, warn } = request;
  let options = session.configOptions;

  async function setOption(category: string, value: string): Promise<boolean> {
    const option = findOption(options, category);
    if (!option?.values.includes(value)) return false;
    const response = await rpc.request(methods.agent.session.setConfigOption, {
      sessionId,
      configId: option.id,
      value,
    });
    options = response?.configOptions ?? options;
    return true;
  }
  function warnNotOffered(description: string, offered: string[] = []): void {
    const listed = offered.slice(0, MAX_LISTED_VALUES).join(', ') + (offered.length > MAX_LISTED_VALUES ? ', …' : '');
    warn(`${label} does not offer ${description}, so it uses its default.${listed && ` It offers: ${listed}.`}`);
  }

  const askingMode = quirks?.askingMode?.(request);
  const modeId = askingMode ?? 'default';
  // A reopened session may come without its list of modes, and still have lost its mode.
  const hasMode = modes
    ? modes.availableModes.some(({ id }) => id === modeId)
    : askingMode && !findOption(options, 'mode');
  if (hasMode) await rpc.request(methods.agent.session.setMode, { sessionId, modeId });
  else if (!(await setOption('mode', modeId)) && askingMode)
    warn(`${label} no longer has the mode '${modeId}', so it may act without asking.`);

  let draftModel = models?.currentModelId;
  const readCurrent = () => ({
    model: findOption(options, 'model')?.currentValue ?? draftModel,
    effort: findOption(options, 'thought_level')?.currentValue,
  });
  const offeredModels = findOption(options, 'model')?.values ?? models?.availableModels?.map(({ modelId }) => modelId);
  async function setModel(modelId: string): Promise<boolean> {
    if ((await setOption('model', modelId)) || modelId === readCurrent().model) return true;
    if (!offeredModels?.includes(modelId)) return false;
    await rpc.request('session/set_model', { sessionId, modelId });
    draftModel = modelId;
    return true;
  }

  const defaults = request.usual ?? readCurrent();
  if (!model || !(await setModel(model))) {
    if (model) warnNotOffered(`the model '${model}'`, offeredModels);
    if (defaults.model && defaults.model !== readCurrent().model) await setModel(defaults.model);
  }
  if (!effort || !(await setOption('thought_level', effort))) {
    const efforts = findOption(options, 'thought_level')?.values;
    // If the agent has no effort setting at all, the user was already warned when the run started.
    if (effort && (efforts || listSupportedOptions(connection, session).includes('effort')))
      warnNotOffered(`the effort '${effort}' with this model`, efforts);
    if (request.usual?.effort && request.usual.effort !== readCurrent().effort)
      await setOption('thought_level', request.usual.effort);
  }
  return { model: readCurrent().model, usual: (defaults.model ?? defaults.effort) ? defaults : undefined };
}
