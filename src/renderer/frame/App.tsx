import { LucideProvider, Unplug } from 'lucide-react';
import { useEffect } from 'react';
import { links } from '../../shared/links.ts';
import { isCutOff, isOffline, useConnection } from '../api/connection.ts';
import { FirstRun } from '../first-run/FirstRun.tsx';
import { AskHost, dropQuestion } from '../palette/ask.tsx';
import { noteVisit } from '../palette/sources.ts';
import { useLink, useRedirect } from '../ui/location.ts';
import { MenuHost } from '../ui/Menu.tsx';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { Column, ReadOnly, Screen } from '../ui/Screen.tsx';
import { Toaster } from '../ui/Toaster.tsx';
import { useMirror } from '../vault/mirror.ts';
import { PartBoundary, ScreenBoundary } from './Boundary.tsx';
import { Frame } from './Frame.tsx';
import { routeAt } from './routes.ts';

function Loading() {
  const offline = useConnection(isOffline);
  return (
    <Screen title="Tarmac">
      <Column link="loading">
        {offline ? <Empty icon={Unplug} text="This page is not connected to Tarmac." /> : <Unanswered />}
      </Column>
    </Screen>
  );
}

function View() {
  const link = useLink();
  const route = routeAt(link);
  const loaded = useMirror(({ vault }) => vault !== undefined);
  const missing = useMirror((mirror) => mirror.missing);
  const readOnly = useConnection(route?.needsVault ? isCutOff : isOffline);
  useRedirect(route ? undefined : links.today());
  useEffect(() => void noteVisit(link), [link]);
  if (!route) return null;

  const { screen: Shown, key, parts, place, needsVault } = route;
  if (needsVault && missing) return <FirstRun />;
  const screen = (
    <ReadOnly value={readOnly}>
      <ScreenBoundary link={link}>
        {needsVault && !loaded ? <Loading /> : <Shown key={key} link={link} parts={parts} />}
      </ScreenBoundary>
    </ReadOnly>
  );
  return place ? <Frame place={place}>{screen}</Frame> : screen;
}

export const App = () => (
  <LucideProvider size={16} strokeWidth={1.5} nonScalingStroke>
    <ScreenBoundary link={useLink()}>
      <View />
    </ScreenBoundary>
    <PartBoundary name="The question" close={dropQuestion}>
      <AskHost />
    </PartBoundary>
    <PartBoundary name="The menu">
      <MenuHost />
    </PartBoundary>
    <Toaster />
  </LucideProvider>
);
