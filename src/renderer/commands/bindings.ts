// Which commands are on offer now. Whatever is on screen binds the ones that it can carry out.
import { createContext, use, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import { COMMAND_IDS, type CommandId } from '../../shared/commands.ts';
import { toastFailure } from '../ui/toast.ts';

type Handler = () => unknown;

/** A command with no handler is not on offer. A handler's failure is shown as a toast. */
export type Handlers = { [Id in CommandId]?: Handler | false | null };

/** A dialog is a layer. Only the commands of the top one can be reached. */
export const Layer = createContext('page');
export const useLayers = create<{ open: string[] }>()(() => ({ open: [] }));

const bindings = new Set<{ layer: string; handlers: { current: Handlers } }>();

/** Offers the commands while the component is on screen. Of two bindings of one command, the later wins. */
export function useCommands(current: Handlers): void {
  const layer = use(Layer);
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

export function handlerOf(id: CommandId, layer = useLayers.getState().open.at(-1) ?? 'page'): Handler | undefined {
  const binding = [...bindings].findLast((one) => one.layer === layer && one.handlers.current[id]);
  return binding?.handlers.current[id] || undefined;
}

export const offeredIn = (handlers: Handlers): CommandId[] => COMMAND_IDS.filter((id) => handlers[id]);

export function carryOut(handler: Handlers[CommandId]): void {
  if (handler) (async () => handler())().catch(toastFailure);
}

export const runCommand = (id: CommandId): void => carryOut(handlerOf(id));
