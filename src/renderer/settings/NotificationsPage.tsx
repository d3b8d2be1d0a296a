import type { Preferences } from '../../shared/preferences.ts';
import { call } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import { carryOut } from '../commands/bindings.ts';
import { IS_MAC } from '../commands/modifier.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Entry, Group, type PageProps, Setting, Switch, savePreference } from './parts.tsx';

type Flag = { [Key in keyof Preferences]: Preferences[Key] extends boolean ? Key : never }[keyof Preferences];

/** Whichever way it goes, the settings then say whether the system refuses notifications. */
const sendTest = () => call('test_notification', {}).finally(() => refresh());

export function NotificationsPage({ settings: { preferences, desktop } }: PageProps) {
  const flag = (key: Flag) => ({ value: preferences[key], onSave: savePreference(key) });
  return (
    <>
      {!desktop && (
        <Notice>
          In a browser, the tab's title counts the approvals, and the page tells you when a run ends. The rest is for
          the desktop app.
        </Notice>
      )}
      {desktop?.notificationFailure && (
        <Notice tone="attention">
          <p>The system refuses Tarmac's notifications: {desktop.notificationFailure}</p>
          <p className="tone-muted">
            {IS_MAC
              ? 'macOS shows them only for a signed app that is allowed in System Settings. The Dock icon bounces instead.'
              : "Allow them in the system's settings. The tray icon still shows when a run needs you."}
          </p>
        </Notice>
      )}
      <Group title="Tell me when" hint="Once each, and never for what you are looking at.">
        <Switch label="An approval is needed" {...flag('notify_approval')} />
        <Switch label="A run fails" {...flag('notify_failed')} />
        <Switch label="A run finishes" {...flag('notify_finished')} />
        <Switch label="The morning brief is ready" {...flag('notify_brief')} />
        {preferences.notify_brief && (
          <Entry
            label="Time of the morning brief"
            type="time"
            required
            value={preferences.brief_time}
            onSave={savePreference('brief_time')}
          />
        )}
      </Group>
      <Group title="How">
        <Switch label="Play a sound" {...flag('notification_sound')} />
        <Switch
          label="Hide titles"
          hint="For a shared screen: “An approval is waiting”, and no more."
          {...flag('hide_titles')}
        />
        {desktop && (
          <Setting label="Try it" hint="If nothing shows, allow Tarmac's notifications in the system's settings.">
            <Button onClick={() => carryOut(sendTest)}>Send a test</Button>
          </Setting>
        )}
      </Group>
    </>
  );
}
