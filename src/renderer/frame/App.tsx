import { LucideProvider } from 'lucide-react';
import { links, partsOf } from '../../shared/links.ts';
import { ActionsScreen } from '../actions/ActionsScreen.tsx';
import { ApprovalsScreen } from '../approvals/ApprovalsScreen.tsx';
import { BriefsScreen } from '../briefs/BriefsScreen.tsx';
import { NeedsVault } from '../first-run/NeedsVault.tsx';
import { Sheets } from '../hand-off/Sheets.tsx';
import { ProjectScreen } from '../projects/ProjectScreen.tsx';
import { ProjectsScreen } from '../projects/ProjectsScreen.tsx';
import { RunScreen } from '../runs/RunScreen.tsx';
import { RunsScreen } from '../runs/RunsScreen.tsx';
import { useLink, useRedirect } from '../ui/location.ts';
import { Toaster } from '../ui/Toaster.tsx';
import { WaitingScreen } from '../waiting/WaitingScreen.tsx';
import { Banners } from './Banners.tsx';
import { Boundary } from './Boundary.tsx';
import { Sidebar } from './Sidebar.tsx';
import './frame.css';

function vaultScreen(link: string, view: string, item?: string) {
  if (view === 'projects') return <ProjectsScreen folder={item} />;
  if (view === 'project' && item) return <ProjectScreen key={item} filename={item} />;
  if (view === 'actions') return <ActionsScreen list={item} />;
  if (view === 'waiting') return <WaitingScreen />;
  if (view === 'briefs') return <BriefsScreen link={link} />;
}

/** Undefined for a link that names no view. Runs and approvals work without a vault. */
function screenAt(link: string) {
  const [view = '', item] = partsOf(link);
  if (view === 'approvals') return <ApprovalsScreen link={link} />;
  if (view === 'runs') return item ? <RunScreen key={item} runId={item} /> : <RunsScreen />;
  const screen = vaultScreen(link, view, item);
  return screen && <NeedsVault>{screen}</NeedsVault>;
}

export function App() {
  const link = useLink();
  const screen = screenAt(link);
  useRedirect(screen ? undefined : links.projects());

  return (
    <LucideProvider size={16} strokeWidth={1.5} nonScalingStroke>
      <div className="frame">
        <Sidebar view={partsOf(link)[0] ?? ''} />
        <main>
          <Banners />
          <Boundary link={link}>{screen}</Boundary>
        </main>
      </div>
      <Sheets />
      <Toaster />
    </LucideProvider>
  );
}
