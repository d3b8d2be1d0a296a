import type { ComponentType } from 'react';
import { links } from '../../shared/links.ts';
import { useQuery } from '../api/queries.ts';
import { type RouteProps, useRedirect } from '../ui/location.ts';
import { Unanswered } from '../ui/Notice.tsx';
import { Column, Screen } from '../ui/Screen.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { AboutPage } from './AboutPage.tsx';
import { AgentsPage } from './AgentsPage.tsx';
import { AppearancePage } from './AppearancePage.tsx';
import { McpPage } from './McpPage.tsx';
import { NotificationsPage } from './NotificationsPage.tsx';
import type { PageProps } from './parts.tsx';
import { RepositoriesPage } from './RepositoriesPage.tsx';
import { RunsPage } from './RunsPage.tsx';
import { ShortcutsPage } from './ShortcutsPage.tsx';
import { VaultPage } from './VaultPage.tsx';
import './settings.css';

/** For a page that shows the config. The others work even while that is broken. */
const ofConfig = (Page: ComponentType<PageProps>) => () => {
  const answer = useQuery('get_settings', {});
  return answer.data ? <Page settings={answer.data} /> : <Unanswered {...answer} />;
};

const PAGES: { name: string; label: string; Page: ComponentType }[] = [
  { name: 'vault', label: 'Vault', Page: ofConfig(VaultPage) },
  { name: 'appearance', label: 'Appearance', Page: AppearancePage },
  { name: 'shortcuts', label: 'Shortcuts', Page: ofConfig(ShortcutsPage) },
  { name: 'notifications', label: 'Notifications', Page: ofConfig(NotificationsPage) },
  { name: 'runs', label: 'Runs', Page: ofConfig(RunsPage) },
  { name: 'agents', label: 'Agents', Page: AgentsPage },
  { name: 'repositories', label: 'Repositories', Page: ofConfig(RepositoriesPage) },
  { name: 'mcp', label: 'MCP clients', Page: McpPage },
  { name: 'about', label: 'About', Page: AboutPage },
];

const TABS = PAGES.map(({ name, label }) => ({ label, link: links.settings(name) }));

export function SettingsScreen({ parts: [name = 'vault'] }: RouteProps) {
  const page = PAGES.find((one) => one.name === name);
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
