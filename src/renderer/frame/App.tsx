import { LucideProvider } from 'lucide-react';
import { links } from '../../shared/links.ts';
import { useQuery } from '../api/queries.ts';
import { FirstRun } from '../first-run/FirstRun.tsx';
import { AskHost } from '../palette/ask.tsx';
import { useLink, useRedirect } from '../ui/location.ts';
import { MenuHost } from '../ui/Menu.tsx';
import { Toaster } from '../ui/Toaster.tsx';
import { Boundary } from './Boundary.tsx';
import { Frame } from './Frame.tsx';
import { routeAt } from './routes.ts';

function View() {
  const link = useLink();
  const route = routeAt(link);
  const ready = useQuery('vault_status', {}).data?.ready;
  useRedirect(route ? undefined : links.projects());
  if (!route) return null;

  const { screen: Screen, key, parts, place, needsVault } = route;
  if (needsVault && ready === false) return <FirstRun />;
  const screen = (
    <Boundary link={link}>
      <Screen key={key} link={link} parts={parts} />
    </Boundary>
  );
  return place ? <Frame place={place}>{screen}</Frame> : screen;
}

export const App = () => (
  <LucideProvider size={16} strokeWidth={1.5} nonScalingStroke>
    <View />
    <AskHost />
    <MenuHost />
    <Toaster />
  </LucideProvider>
);
