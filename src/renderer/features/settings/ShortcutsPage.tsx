import { type KeyboardEvent, useState } from 'react';
import { DEFAULT_PREFERENCES } from '../../../shared/preferences.ts';
import { KeyCaps } from '../../ui/commands/CommandKeys.tsx';
import { IS_MAC } from '../../ui/commands/modifier.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { usePreferences } from '../../ui/state/preferences.ts';
import { ShortcutTable } from '../commands/ShortcutSheet.tsx';
import { Setting, type SettingsPageProps, SwitchSetting, savePreference, useOptimisticSave } from './controls.tsx';

/** Undefined until a key that can end a shortcut is down with Cmd, Ctrl or Alt. */
function readShortcut({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string | undefined {
  // Alt and Shift change the character, so the key is then named by its physical position.
  const cap = /^[a-z]$/i.test(key) ? key.toUpperCase() : /^(?:Key|Digit)?(\w|Space|F\d+)$/.exec(code)?.[1];
  if (!cap || !(ctrlKey || metaKey || altKey)) return undefined;
  const main = IS_MAC ? [metaKey && 'Mod', ctrlKey && 'Control'] : [ctrlKey && 'Mod', metaKey && 'Super'];
  return [...main, altKey && 'Alt', shiftKey && 'Shift', cap].filter(Boolean).join('+');
}

function CaptureShortcut({ shortcut }: { shortcut: string | null }) {
  const [listening, setListening] = useState(false);
  const { error, save } = useOptimisticSave(shortcut, savePreference('capture_shortcut'));

  function recordShortcut(event: KeyboardEvent): void {
    if (!listening || event.key === 'Tab') return;
    event.preventDefault();
    const pressed = readShortcut(event);
    if (pressed) void save(pressed);
    if (pressed || event.key === 'Escape') setListening(false);
  }

  const how = `Hold ${IS_MAC ? 'Cmd' : 'Ctrl'} or Alt, and press a letter, a digit, Space or a function key. Esc cancels.`;
  return (
    <Setting
      label="Quick capture from any app"
      hint={listening ? <span role="status">{how}</span> : !shortcut && 'Off'}
      error={error}
    >
      {shortcut && !listening && <KeyCaps of={shortcut} />}
      <Button onClick={() => setListening(!listening)} onKeyDown={recordShortcut} onBlur={() => setListening(false)}>
        {listening ? 'Press the keys…' : 'Change'}
      </Button>
      <Button onClick={() => void save(shortcut ? null : DEFAULT_PREFERENCES.capture_shortcut)}>
        {shortcut ? 'Turn off' : 'Turn on'}
      </Button>
    </Setting>
  );
}

export function ShortcutsPage({ settings: { preferences, desktop } }: SettingsPageProps) {
  const singleKeysOn = usePreferences(({ singleKeys }) => singleKeys);
  const instead = (
    <>
      have your desktop run <code>tarmac app --capture</code> on a key.
    </>
  );
  return (
    <>
      {desktop?.shortcutRefused && (
        <Notice tone="danger">
          The capture shortcut could not be registered. Another program may have it. Choose another, or {instead}
        </Notice>
      )}
      <div>
        {desktop ? (
          <CaptureShortcut shortcut={preferences.capture_shortcut} />
        ) : (
          <Setting label="Quick capture from any app" hint={<>A browser cannot offer this, but you can {instead}</>} />
        )}
        <SwitchSetting
          label="Single-key shortcuts"
          hint="Such as C to capture. They are always off while you type."
          value={singleKeysOn}
          onSave={(singleKeys) => usePreferences.setState({ singleKeys })}
        />
      </div>
      <ShortcutTable className="settings-shortcuts" />
    </>
  );
}
