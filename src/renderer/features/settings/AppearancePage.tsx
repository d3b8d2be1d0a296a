import { usePreferences } from '../../ui/state/preferences.ts';
import { SelectSetting, SwitchSetting } from './controls.tsx';

const THEMES = { system: 'As the system', light: 'Light', dark: 'Dark' };

export function AppearancePage() {
  const preferences = usePreferences();
  return (
    <div>
      <SelectSetting
        label="Theme"
        options={THEMES}
        value={preferences.theme}
        onSave={(theme) => usePreferences.setState({ theme })}
      />
      <SwitchSetting
        label="Compact rows"
        hint="More of a list fits on the screen."
        value={preferences.compact}
        onSave={(compact) => usePreferences.setState({ compact })}
      />
    </div>
  );
}
