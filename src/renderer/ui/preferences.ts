import { stored } from './stored.ts';

interface Preferences {
  theme: 'system' | 'light' | 'dark';
  compact: boolean;
  singleKeys: boolean;
  sidebarHidden: boolean;
  inspectorWidth: number;
  /** The context that an action was last added to or ticked in. */
  lastContext?: string;
}

export const usePreferences = stored<Preferences>('preferences', {
  theme: 'system',
  compact: false,
  singleKeys: true,
  sidebarHidden: false,
  inspectorWidth: 380,
});

/** The style sheets read these from the root element. */
export function applyPreferences(): void {
  const apply = ({ theme, compact }: Preferences) =>
    Object.assign(document.documentElement.dataset, { theme, rows: compact ? 'compact' : 'roomy' });
  apply(usePreferences.getState());
  usePreferences.subscribe(apply);
}
