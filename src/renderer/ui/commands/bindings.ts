// The commands that are available. Each component on screen binds the ones that it can run.

import { createContext, use, useLayoutEffect, useRef } from 'react';
import type { CommandId } from '../../../shared/commands.ts';
import { useOverlays } from '../state/overlays.ts';
import { toastFailure } from '../state/toast.ts';

type Handler = () => unknown;

/** A command with no handler is not available. A handler's failure is shown as a toast. */
export type CommandHandlers = { [Id in CommandId]?: Handler | false | null };

/** A dialog is a layer. Only the commands of the top one can be reached. */
export const CommandLayer = createContext('page');
const bindings = new Set<{ layer: string; handlers: { current: CommandHandlers } }>();

/** Binds the commands while the component is mounted. If two components bind one command, the later wins. */
export function useCommands(current: CommandHandlers): void {
  const layer = use(CommandLayer);
  const handlers = useRef(current);
  useLayoutEffect(() => {
    handlers.current = current;
  });
  useLayoutEffect(() => {
    const binding = { layer, handlers };
    bindings.add(binding);
    return () => void bindings.delete(binding);
  }, [layer]);
}

export function findHandler(
  id: CommandId,
  layer = useOverlays.getState().layers.at(-1) ?? 'page',
): Handler | undefined {
  const binding = [...bindings].findLast((candidate) => candidate.layer === layer && candidate.handlers.current[id]);
  return binding?.handlers.current[id] || undefined;
}

export function runHandler(handler: CommandHandlers[CommandId]): void {
  if (handler) (async () => handler())().catch(toastFailure);
}

export const runCommand = (id: CommandId): void => runHandler(findHandler(id));
