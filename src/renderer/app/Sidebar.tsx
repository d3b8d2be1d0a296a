import { FolderOpen, Search, SquarePen } from 'lucide-react';
import { useEffect, useMemo, useRef } from 'react';
import mark from '../../../resources/icons/mark.svg';
import { links } from '../../shared/links.ts';
import { useIsSample } from '../data/about.ts';
import { useRunningRuns } from '../data/runs.ts';
import { needsReview } from '../data/vault/lookups.ts';
import { useVault } from '../data/vault/use-vault.ts';
import { COMMAND_CATALOG, commandTitle } from '../features/commands/catalog.ts';
import { runCommand } from '../ui/commands/bindings.ts';
import { getKeyHints } from '../ui/commands/catalog.ts';
import { Button, IconButton } from '../ui/controls/Button.tsx';
import { useToday } from '../ui/time/dates.ts';
import { ApprovalBadge, useApprovalCount } from './ApprovalBadge.tsx';
import { SIDEBAR_LINKS, type SidebarLinkId } from './sidebar-links.ts';

const GROUPS: SidebarLinkId[][] = [
  ['goToday', 'goInbox', 'goApprovals'],
  ['goActions', 'goWaiting', 'goProjects', 'goReview'],
  ['goRuns', 'goWorkflows', 'goBriefs'],
];

function useCounts(): { [Id in SidebarLinkId]?: number } {
  const vault = useVault();
  const today = useToday();
  return {
    goInbox: useMemo(() => vault.actions.filter(({ state, leaving }) => state === 'inbox' && !leaving).length, [vault]),
    goReview: useMemo(
      () => vault.projects.filter((project) => needsReview(vault, project, today)).length,
      [vault, today],
    ),
    goRuns: useRunningRuns()?.length,
    goProblems: vault.problems.length,
  };
}

function useDrawerFocus(open: boolean) {
  const sidebar = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!open) return;
    const opener = document.activeElement as HTMLElement | null;
    sidebar.current?.querySelector<HTMLElement>('[aria-current=true]')?.focus();
    return () => opener?.focus();
  }, [open]);
  return sidebar;
}

interface SidebarProps {
  current: SidebarLinkId;
  asDrawer: boolean;
  onLeave(): void;
}

export function Sidebar({ current, asDrawer, onLeave }: SidebarProps) {
  const approvals = useApprovalCount();
  const counts = useCounts();
  const { root } = useVault();
  const sample = useIsSample();
  const sidebar = useDrawerFocus(asDrawer);

  function renderLink(id: SidebarLinkId) {
    const { icon: Icon, link } = SIDEBAR_LINKS[id];
    return (
      <li key={id}>
        <a href={link} aria-current={id === current} {...getKeyHints(COMMAND_CATALOG.get(id))} onClick={onLeave}>
          <Icon className="tone-muted" />
          {commandTitle(id)}
          {id === 'goApprovals' && <ApprovalBadge />}
          {Boolean(counts[id]) && <span className="meta count">{counts[id]?.toLocaleString('en')}</span>}
        </a>
      </li>
    );
  }

  return (
    <>
      <title>{`${approvals > 0 ? `(${approvals}) ` : ''}${commandTitle(current)} · Tarmac`}</title>
      {asDrawer && <Button className="drawer-backdrop" aria-label="Close sidebar" command="close" onClick={onLeave} />}
      <nav ref={sidebar} className={asDrawer ? 'sidebar open' : 'sidebar'} aria-label="Main" data-pane tabIndex={-1}>
        <div className="sidebar-brand">
          <img src={mark} alt="" width={20} height={20} />
          <span>Tarmac</span>
          <IconButton icon={Search} label="Search" keyHint="palette" onClick={() => runCommand('palette')} />
          <IconButton icon={SquarePen} label="Capture" keyHint="capture" onClick={() => runCommand('capture')} />
        </div>
        {GROUPS.map((ids) => (
          <ul key={ids[0]}>{ids.map(renderLink)}</ul>
        ))}
        <ul className="sidebar-foot">
          {root && (
            <li>
              <a className="tone-muted" href={links.settings('vault')} title={root} onClick={onLeave}>
                <FolderOpen />
                <span className="clipped">{sample ? 'Sample vault' : root.split(/[\\/]/).findLast(Boolean)}</span>
              </a>
            </li>
          )}
          {Boolean(counts.goProblems) && renderLink('goProblems')}
          {renderLink('settings')}
        </ul>
      </nav>
      <span className="visually-hidden" aria-live="polite">
        {approvals > 0 && `Approvals waiting: ${approvals}`}
      </span>
    </>
  );
}
