// What the page and its two doors, the window and HTTP, agree on.
import type { ChangeTopic } from '../changes.ts';
import type { CommandId } from '../commands.ts';
import type { Outcome } from './contract.ts';

/** What a page cannot learn from an operation, since it is about how the app was started. */
export interface About {
  sample: boolean;
}

/** What only a desktop window can do for its page. */
interface Desktop {
  /** In the user's own editor. Rejects if it cannot. */
  openFile(path: string): Promise<void>;
  /** Opens at the folder `from`, if there is one. Undefined if the user cancels. */
  pickFolder(from: string): Promise<string | undefined>;
  /** Puts this small window away, and returns to the app that was in front. */
  dismiss(): Promise<void>;
}

/** What the preload offers the page, as `window.tarmac`. */
export interface DesktopBridge extends Desktop {
  about(): Promise<About>;
  call(name: string, input: unknown): Promise<Outcome>;
  onChange(listener: (topic: ChangeTopic) => void): void;
  /** The tray or a notification asks for a view, by its hash. */
  onNavigate(listener: (hash: string) => void): void;
  /** A native menu asks for a command. */
  onCommand(listener: (id: CommandId) => void): void;
}

export const CHANNELS = {
  about: 'tarmac:about',
  call: 'tarmac:call',
  change: 'tarmac:change',
  navigate: 'tarmac:navigate',
  command: 'tarmac:command',
  openFile: 'tarmac:open-file',
  pickFolder: 'tarmac:pick-folder',
  dismiss: 'tarmac:dismiss',
} as const;

export const ENDPOINTS = { about: '/api/about', call: '/api/call', changes: '/api/changes' } as const;

/** Names the page that makes an HTTP call, so that each tab has its own undo history. */
export const PAGE_HEADER = 'Tarmac-Page';

export const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
