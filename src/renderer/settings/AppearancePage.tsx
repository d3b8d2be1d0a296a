import { usePreferences } from '../ui/preferences.ts';
import { Choice, Switch } from './parts.tsx';

const THEMES = { system: 'As the system', light: 'Light', dark: 'Dark' };

export function AppearancePage() {
  const preferences = usePreferences();
  return (
    <div>
      <Choice
        label="Theme"
        options={THEMES}
        value={preferences.theme}
        onSave={(theme) => usePreferences.setState({ theme })}
      />
      <Switch
        label="Compact rows"
        hint="More of a list fits on the screen."
        value={preferences.compact}
        onSave={(compact) => usePreferences.setState({ compact })}
      />
    </div>
  );
}
