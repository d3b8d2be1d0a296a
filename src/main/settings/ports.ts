import type { DesktopState, McpActivity } from '../../shared/operations/settings.ts';

export interface DesktopPort {
  state(): DesktopState;
  setStartAtLogin(enabled: boolean): void | Promise<void>;
  /** Rejects unless the system shows it. */
  testNotification(): Promise<void>;
}

/** What only the running app knows or can do. A command's own core has none. */
export interface AppPort {
  mcpActivity(): McpActivity;
  switchHome(to: 'sample' | 'own'): Promise<void>;
  /** Undefined in the browser version. */
  desktop?: DesktopPort;
}
