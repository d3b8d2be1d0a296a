import { ShortcutTable } from '../commands/ShortcutSheet.tsx';
import type { RouteProps } from '../ui/location.ts';
import { Column, Screen } from '../ui/Screen.tsx';

export const SettingsScreen = ({ link }: RouteProps) => (
  <Screen title="Settings">
    <Column link={link}>
      <ShortcutTable />
    </Column>
  </Screen>
);
