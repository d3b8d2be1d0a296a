import type { ComponentType } from 'react';
import { links } from '../../../shared/links.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { Tabs } from '../../ui/controls/Tabs.tsx';
import { LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { Column, Screen } from '../../ui/layout/Screen.tsx';
import { type RouteProps, useRedirect } from '../../ui/state/location.ts';
import { AboutPage } from './AboutPage.tsx';
import { AgentsPage } from './AgentsPage.tsx';
import { AppearancePage } from './AppearancePage.tsx';
import type { SettingsPageProps } from './controls.tsx';
import { McpPage } from './McpPage.tsx';
import { NotificationsPage } from './NotificationsPage.tsx';
import { RepositoriesPage } from './RepositoriesPage.tsx';
import { RunsPage } from './RunsPage.tsx';
import { ShortcutsPage } from './ShortcutsPage.tsx';
import { VaultPage } from './VaultPage.tsx';
import './settings.css';

/** For a page that shows the config. The others work even while that is broken. */
const withSettings = (Page: ComponentType<SettingsPageProps>) => () => {
  const answer = useOperation('get_settings', {});
  return answer.data ? <Page settings={answer.data} /> : <LoadingOrError {...answer} />;
};

const PAGES: { name: string; label: string; Page: ComponentType }[] = [
  { name: 'vault', label: 'Vault', Page: withSettings(VaultPage) },
  { name: 'appearance', label: 'Appearance', Page: AppearancePage },
  { name: 'shortcuts', label: 'Shortcuts', Page: withSettings(ShortcutsPage) },
  { name: 'notifications', label: 'Notifications', Page: withSettings(NotificationsPage) },
  { name: 'runs', label: 'Runs', Page: withSettings(RunsPage) },
  { name: 'agents', label: 'Agents', Page: AgentsPage },
  { name: 'repositories', label: 'Repositories', Page: withSettings(RepositoriesPage) },
  { name: 'mcp', label: 'MCP clients', Page: McpPage },
  { name: 'about', label: 'About', Page: AboutPage },
];

const TABS = PAGES.map(({ name, label }) => ({ label, link: links.settings(name) }));

export function SettingsScreen({ parts: [name = 'vault'] }: RouteProps) {
  const page = PAGES.find((candidate) => candidate.name === name);
  const link = links.settings(name);
  useRedirect(page ? undefined : links.settings());
  return (
    <Screen title="Settings">
      <div className="settings-nav" data-pane>
        <Tabs label="Settings pages" tabs={TABS} current={link} />
      </div>
      <Column link={link}>
        {page && (
          <div className="settings">
            <h2 className="page-title">{page.label}</h2>
            <page.Page />
          </div>
        )}
      </Column>
    </Screen>
  );
}
