import { type ReactNode, useState } from 'react';
import { desktop } from '../api/connection.ts';
import { CaptureDialog } from '../capture/Capture.tsx';
import { openCapture, useCapture } from '../capture/draft.ts';
import { useCommands } from '../commands/bindings.ts';
import { titleOf } from '../commands/Keys.tsx';
import { ShortcutSheet } from '../commands/ShortcutSheet.tsx';
import { closeSheet } from '../hand-off/open.ts';
import { Sheets } from '../hand-off/Sheets.tsx';
import { Palette } from '../palette/Palette.tsx';
import { useProjectDialog } from '../projects/edits.ts';
import { ProjectDialogs } from '../projects/ProjectDialogs.tsx';
import { RunNews } from '../runs/RunNews.tsx';
import { go } from '../ui/location.ts';
import { usePreferences } from '../ui/preferences.ts';
import { redo, undo } from '../vault/edit.ts';
import { Banners } from './Banners.tsx';
import { PartBoundary } from './Boundary.tsx';
import { PLACES, type Place } from './places.ts';
import { Sidebar } from './Sidebar.tsx';
import './frame.css';

/** Where the sidebar is a drawer: see frame.css. */
const NARROW = window.matchMedia('(width < 800px)');

function focusNextPane(): void {
  const panes = [...document.querySelectorAll<HTMLElement>('[data-pane]')].filter((pane) =>
    pane.checkVisibility({ visibilityProperty: true }),
  );
  const next = panes[(panes.findLastIndex((pane) => pane.contains(document.activeElement)) + 1) % panes.length];
  const find = (selector: string) => next?.querySelector<HTMLElement>(selector);
  (find('[data-row][tabindex="0"]') ?? find('a[aria-current=true]') ?? next)?.focus();
}

/** Reads nothing, so it still leads everywhere when the sidebar itself throws. */
const PlainSidebar = () => (
  <nav className="sidebar plain" aria-label="Main">
    {Object.entries(PLACES).map(([place, { link }]) => (
      <a key={place} href={link}>
        {titleOf(place as Place)}
      </a>
    ))}
  </nav>
);

/** What surrounds every screen of the main window, with the commands that work anywhere. */
export function Frame({ place, children }: { place: Place; children: ReactNode }) {
  const [overlay, setOverlay] = useState<'palette' | 'shortcuts' | 'drawer'>();
  const hidden = usePreferences(({ sidebarHidden }) => sidebarHidden);
  const close = () => setOverlay(undefined);

  function closeDialogs(): void {
    close();
    closeSheet();
    useCapture.setState({}, true);
    useProjectDialog.setState({}, true);
  }

  function goTo(link: string): void {
    close();
    go(link);
  }

  function toggleSidebar(): void {
    if (NARROW.matches) setOverlay(overlay === 'drawer' ? undefined : 'drawer');
    else usePreferences.setState({ sidebarHidden: !hidden });
  }

  useCommands({
    newProject: () => useProjectDialog.setState({ creating: 'active' }),
    ...Object.fromEntries(Object.entries(PLACES).map(([command, { link }]) => [command, () => goTo(link)])),
    undo,
    redo,
    capture: () => openCapture(),
    palette: () => setOverlay('palette'),
    shortcuts: () => setOverlay('shortcuts'),
    sidebar: toggleSidebar,
    nextPane: focusNextPane,
  });

  return (
    <div className={hidden ? 'frame no-sidebar' : 'frame'}>
      <PartBoundary name="The sidebar" standIn={<PlainSidebar />}>
        <Sidebar place={place} asDrawer={overlay === 'drawer'} onLeave={close} />
      </PartBoundary>
      <main>
        <PartBoundary name="A banner">
          <Banners />
        </PartBoundary>
        {children}
      </main>
      <PartBoundary name="The dialog" close={closeDialogs}>
        {overlay === 'palette' && <Palette onClose={close} />}
        {overlay === 'shortcuts' && <ShortcutSheet onClose={close} />}
        <CaptureDialog />
        <ProjectDialogs />
        <Sheets />
      </PartBoundary>
      {!desktop && (
        <PartBoundary name="News of a run">
          <RunNews />
        </PartBoundary>
      )}
    </div>
  );
}
