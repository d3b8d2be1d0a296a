// What lies over the page. It is kept outside the screens, because a row often goes while its dialog or toast shows.

import type { ReactElement } from 'react';
import { create } from 'zustand';
import type { CommandId } from '../../../shared/commands.ts';

export interface Toast {
  text: string;
  failed?: boolean;
  action?: { label: string; run(): unknown };
  /** With this, the toast has an Undo button. */
  undo?(): unknown;
}

export interface MenuItem {
  title: string;
  run(): unknown;
  /** The command whose key to show. */
  command?: CommandId;
  /** For one of a set of choices. */
  checked?: boolean;
  /** It has a line above it. */
  startsGroup?: boolean;
}

interface Overlays {
  /** One at a time, so that Undo always sits beside the change that it would reverse. */
  toast?: Toast;
  menu?: { items: MenuItem[]; at: DOMRect; align: 'start' | 'end'; opener: HTMLElement };
  dialog?: ReactElement;
  /** Asks for a command's argument. It can open over a dialog. */
  prompt?: ReactElement;
  /** The ids of the open modals, the topmost last. */
  layers: string[];
}

export const useOverlays = create<Overlays>()(() => ({ layers: [] }));
