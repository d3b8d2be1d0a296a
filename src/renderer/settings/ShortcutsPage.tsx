import { type KeyboardEvent, useState } from 'react';
import { DEFAULT_PREFERENCES } from '../../shared/preferences.ts';
import { KeyCaps } from '../commands/Keys.tsx';
import { IS_MAC } from '../commands/modifier.ts';
import { ShortcutTable } from '../commands/ShortcutSheet.tsx';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { usePreferences } from '../ui/preferences.ts';
import { type PageProps, Setting, Switch, savePreference, useSaving } from './parts.tsx';

/** Undefined until a key that can end a shortcut is down with Cmd, Ctrl or Alt. */
function shortcutOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string | undefined {
  // Alt and Shift change the character, and then the key goes by its place.
  const cap = /^[a-z]$/i.test(key) ? key.toUpperCase() : /^(?:Key|Digit)?(\w|Space|F\d+)$/.exec(code)?.[1];
  if (!cap || !(ctrlKey || metaKey || altKey)) return undefined;
  const main = IS_MAC ? [metaKey && 'Mod', ctrlKey && 'Control'] : [ctrlKey && 'Mod', metaKey && 'Super'];
  return [...main, altKey && 'Alt', shiftKey && 'Shift', cap].filter(Boolean).join('+');
}

function CaptureShortcut({ shortcut }: { shortcut: string | null }) {
  const [listening, setListening] = useState(false);
  const { error, save } = useSaving(shortcut, savePreference('capture_shortcut'));

  function listen(event: KeyboardEvent): void {
    if (!listening || event.key === 'Tab') return;
    event.preventDefault();
    const pressed = shortcutOf(event);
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
      <Button onClick={() => setListening(!listening)} onKeyDown={listen} onBlur={() => setListening(false)}>
        {listening ? 'Press the keys…' : 'Change'}
      </Button>
      <Button onClick={() => void save(shortcut ? null : DEFAULT_PREFERENCES.capture_shortcut)}>
        {shortcut ? 'Turn off' : 'Turn on'}
      </Button>
    </Setting>
  );
}

export function ShortcutsPage({ settings: { preferences, desktop } }: PageProps) {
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
        <Switch
          label="Single-key shortcuts"
          hint="Such as C to capture. They are always off while you type."
          value={singleKeysOn}
          onSave={(singleKeys) => usePreferences.setState({ singleKeys })}
        />
      </div>
      <ShortcutTable />
    </>
  );
}
