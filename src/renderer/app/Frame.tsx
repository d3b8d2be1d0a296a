import { PanelLeft } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { desktop } from '../data/transport/connection.ts';
import { CaptureDialog } from '../features/capture/Capture.tsx';
import { openCapture, useCaptureDialog } from '../features/capture/draft.ts';
import { commandTitle } from '../features/commands/catalog.ts';
import { ShortcutSheet } from '../features/commands/ShortcutSheet.tsx';
import { Palette } from '../features/palette/Palette.tsx';
import { openNewProject } from '../features/project-item/ProjectDialogs.tsx';
import { RunEndToasts } from '../features/runs/RunEndToasts.tsx';
import { redo, undo } from '../features/vault/edit.ts';
import { runCommand, useCommands } from '../ui/commands/bindings.ts';
import { Button } from '../ui/controls/Button.tsx';
import { ScreenHeaderStart } from '../ui/layout/Screen.tsx';
import { closeDialog, DialogHost } from '../ui/overlays/DialogHost.tsx';
import { navigate } from '../ui/state/location.ts';
import { usePreferences } from '../ui/state/preferences.ts';
import { ApprovalBadge } from './ApprovalBadge.tsx';
import { Banners } from './Banners.tsx';
import { PartBoundary } from './Boundary.tsx';
import { Sidebar } from './Sidebar.tsx';
import { SIDEBAR_LINKS, type SidebarLinkId } from './sidebar-links.ts';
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

/** The fallback for a sidebar that throws. It reads no data, so it cannot fail in the same way. */
const PlainSidebar = () => (
  <nav className="sidebar plain" aria-label="Main">
    {Object.entries(SIDEBAR_LINKS).map(([id, { link }]) => (
      <a key={id} href={link}>
        {commandTitle(id as SidebarLinkId)}
      </a>
    ))}
  </nav>
);

const DRAWER_BUTTON = (
  <Button
    variant="quiet"
    className="drawer-button"
    aria-label="Sidebar"
    keyHint="sidebar"
    onClick={() => runCommand('sidebar')}
  >
    <PanelLeft />
    <ApprovalBadge />
  </Button>
);

/** What surrounds every screen of the main window, with the commands that work anywhere. */
export function Frame({ sidebarLink, children }: { sidebarLink: SidebarLinkId; children: ReactNode }) {
  const [overlay, setOverlay] = useState<'palette' | 'shortcuts' | 'drawer'>();
  const hidden = usePreferences(({ sidebarHidden }) => sidebarHidden);
  const close = () => setOverlay(undefined);

  function closeDialogs(): void {
    close();
    closeDialog('dialog');
    useCaptureDialog.setState({}, true);
  }

  function goTo(link: string): void {
    close();
    navigate(link);
  }

  function toggleSidebar(): void {
    if (NARROW.matches) setOverlay(overlay === 'drawer' ? undefined : 'drawer');
    else usePreferences.setState({ sidebarHidden: !hidden });
  }

  useCommands({
    newProject: () => openNewProject('active'),
    ...Object.fromEntries(Object.entries(SIDEBAR_LINKS).map(([command, { link }]) => [command, () => goTo(link)])),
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
      <PartBoundary name="The sidebar" fallback={<PlainSidebar />}>
        <Sidebar current={sidebarLink} asDrawer={overlay === 'drawer'} onLeave={close} />
      </PartBoundary>
      <main>
        <PartBoundary name="A banner">
          <Banners />
        </PartBoundary>
        <ScreenHeaderStart value={DRAWER_BUTTON}>{children}</ScreenHeaderStart>
      </main>
      <PartBoundary name="The dialog" close={closeDialogs}>
        {overlay === 'palette' && <Palette onClose={close} />}
        {overlay === 'shortcuts' && <ShortcutSheet onClose={close} />}
        <CaptureDialog />
        <DialogHost slot="dialog" />
      </PartBoundary>
      {!desktop && (
        <PartBoundary name="News of a run">
          <RunEndToasts />
        </PartBoundary>
      )}
    </div>
  );
}
