import type { Preferences } from '../../../shared/preferences.ts';
import { mutate } from '../../data/sync.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { IS_MAC } from '../../ui/commands/modifier.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Notice } from '../../ui/feedback/Notice.tsx';
import {
  Setting,
  SettingGroup,
  type SettingsPageProps,
  SwitchSetting,
  savePreference,
  TextSetting,
} from './controls.tsx';

type Flag = { [Key in keyof Preferences]: Preferences[Key] extends boolean ? Key : never }[keyof Preferences];

/** A write, so that the settings are fetched again and say whether the system refused the notification. */
const sendTest = () => mutate('test_notification', {});

export function NotificationsPage({ settings: { preferences, desktop } }: SettingsPageProps) {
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
      <SettingGroup title="Tell me when" hint="Once each, and never for what you are looking at.">
        <SwitchSetting label="An approval is needed" {...flag('notify_approval')} />
        <SwitchSetting label="A run fails" {...flag('notify_failed')} />
        <SwitchSetting label="A run finishes" {...flag('notify_finished')} />
        <SwitchSetting label="The morning brief is ready" {...flag('notify_brief')} />
        {preferences.notify_brief && (
          <TextSetting
            label="Time of the morning brief"
            type="time"
            required
            value={preferences.brief_time}
            onSave={savePreference('brief_time')}
          />
        )}
      </SettingGroup>
      <SettingGroup title="How">
        <SwitchSetting label="Play a sound" {...flag('notification_sound')} />
        <SwitchSetting
          label="Hide titles"
          hint="For a shared screen: “An approval is waiting”, and no more."
          {...flag('hide_titles')}
        />
        {desktop && (
          <Setting label="Try it" hint="If nothing shows, allow Tarmac's notifications in the system's settings.">
            <Button onClick={() => runHandler(sendTest)}>Send a test</Button>
          </Setting>
        )}
      </SettingGroup>
    </>
  );
}
