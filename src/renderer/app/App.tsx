import { QueryClientProvider } from '@tanstack/react-query';
import { LucideProvider, Unplug } from 'lucide-react';
import { useEffect } from 'react';
import { links } from '../../shared/links.ts';
import { queryClient } from '../data/query/client.ts';
import { isOffline, useConnection } from '../data/transport/connection.ts';
import { useVaultLost, useVaultStatus } from '../data/vault/use-vault.ts';
import { COMMAND_CATALOG } from '../features/commands/catalog.ts';
import { FirstRun } from '../features/first-run/FirstRun.tsx';
import { recordVisit } from '../features/palette/destinations.ts';
import { CommandCatalog } from '../ui/commands/catalog.ts';
import { Empty, LoadingOrError } from '../ui/feedback/Notice.tsx';
import { Column, ReadOnly, Screen } from '../ui/layout/Screen.tsx';
import { closeDialog, DialogHost } from '../ui/overlays/DialogHost.tsx';
import { MenuHost } from '../ui/overlays/Menu.tsx';
import { Toaster } from '../ui/overlays/Toaster.tsx';
import { useCurrentLink, useRedirect } from '../ui/state/location.ts';
import { PartBoundary, ScreenBoundary } from './Boundary.tsx';
import { Frame } from './Frame.tsx';
import { matchRoute } from './routes.ts';

function Loading() {
  const offline = useConnection(isOffline);
  return (
    <Screen title="Tarmac">
      <Column link="loading">
        {offline ? <Empty icon={Unplug} text="This page is not connected to Tarmac." /> : <LoadingOrError />}
      </Column>
    </Screen>
  );
}

function View() {
  const link = useCurrentLink();
  const route = matchRoute(link);
  const vaultStatus = useVaultStatus();
  const offline = useConnection(isOffline);
  const isVaultLost = useVaultLost() !== undefined;
  useRedirect(route ? undefined : links.today());
  useEffect(() => void recordVisit(link), [link]);
  if (!route) return null;

  const { screen: RouteScreen, key, parts, sidebarLink, needsVault } = route;
  if (needsVault && vaultStatus === 'missing') return <FirstRun />;
  const screen = (
    <ReadOnly value={offline || (Boolean(needsVault) && isVaultLost)}>
      <ScreenBoundary link={link}>
        {needsVault && vaultStatus === 'loading' ? <Loading /> : <RouteScreen key={key} link={link} parts={parts} />}
      </ScreenBoundary>
    </ReadOnly>
  );
  return sidebarLink ? <Frame sidebarLink={sidebarLink}>{screen}</Frame> : screen;
}

export const App = () => (
  <QueryClientProvider client={queryClient}>
    <CommandCatalog value={COMMAND_CATALOG}>
      <LucideProvider size={16} strokeWidth={1.5} nonScalingStroke>
        <ScreenBoundary link={useCurrentLink()}>
          <View />
        </ScreenBoundary>
        <PartBoundary name="The question" close={() => closeDialog('prompt')}>
          <DialogHost slot="prompt" />
        </PartBoundary>
        <PartBoundary name="The menu">
          <MenuHost />
        </PartBoundary>
        <Toaster />
      </LucideProvider>
    </CommandCatalog>
  </QueryClientProvider>
);
