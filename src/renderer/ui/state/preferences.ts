import { createPersistedStore } from './persisted-store.ts';

interface PagePreferences {
  theme: 'system' | 'light' | 'dark';
  compact: boolean;
  singleKeys: boolean;
  sidebarHidden: boolean;
  inspectorWidth: number;
  /** The context that an action was last added to or ticked in. */
  lastContext?: string;
}

export const usePreferences = createPersistedStore<PagePreferences>('preferences', {
  theme: 'system',
  compact: false,
  singleKeys: true,
  sidebarHidden: false,
  inspectorWidth: 380,
});

/** The style sheets read these from the root element. */
export function applyPreferences(): void {
  const apply = ({ theme, compact }: PagePreferences) =>
    Object.assign(document.documentElement.dataset, { theme, rows: compact ? 'compact' : 'roomy' });
  apply(usePreferences.getState());
  usePreferences.subscribe(apply);
}
