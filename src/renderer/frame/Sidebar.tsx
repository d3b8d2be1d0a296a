import { FolderOpen, Search, SquarePen } from 'lucide-react';
import { useEffect, useMemo, useRef } from 'react';
import mark from '../../../resources/icons/mark.svg';
import { links } from '../../shared/links.ts';
import { useConnection } from '../api/connection.ts';
import { runCommand } from '../commands/bindings.ts';
import { keyHints, titleOf } from '../commands/Keys.tsx';
import { useRunningRuns } from '../runs/use-latest-runs.ts';
import { ApprovalBadge, useApprovalCount } from '../ui/ApprovalBadge.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { useToday } from '../ui/dates.ts';
import { needsReviewOn } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import { PLACES, type Place } from './places.ts';

const GROUPS: Place[][] = [
  ['goToday', 'goInbox', 'goApprovals'],
  ['goActions', 'goWaiting', 'goProjects', 'goReview'],
  ['goRuns', 'goWorkflows', 'goBriefs'],
];

function useCounts(): { [Id in Place]?: number } {
  const vault = useVault();
  const today = useToday();
  return {
    goInbox: useMemo(() => vault.actions.filter(({ state, leaving }) => state === 'inbox' && !leaving).length, [vault]),
    goReview: useMemo(() => vault.projects.filter(needsReviewOn(today, vault)).length, [vault, today]),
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
  place: Place;
  asDrawer: boolean;
  onLeave(): void;
}

export function Sidebar({ place, asDrawer, onLeave }: SidebarProps) {
  const approvals = useApprovalCount();
  const counts = useCounts();
  const { root } = useVault();
  const sample = useConnection((connection) => connection.about?.sample);
  const sidebar = useDrawerFocus(asDrawer);

  function entry(id: Place) {
    const { icon: Icon, link } = PLACES[id];
    return (
      <li key={id}>
        <a href={link} aria-current={id === place} {...keyHints(id)} onClick={onLeave}>
          <Icon className="tone-muted" />
          {titleOf(id)}
          {id === 'goApprovals' && <ApprovalBadge />}
          {Boolean(counts[id]) && <span className="meta count">{counts[id]?.toLocaleString('en')}</span>}
        </a>
      </li>
    );
  }

  return (
    <>
      <title>{`${approvals > 0 ? `(${approvals}) ` : ''}${titleOf(place)} · Tarmac`}</title>
      {asDrawer && <Button className="drawer-backdrop" aria-label="Close sidebar" command="close" onClick={onLeave} />}
      <nav ref={sidebar} className={asDrawer ? 'sidebar open' : 'sidebar'} aria-label="Main" data-pane tabIndex={-1}>
        <div className="sidebar-brand">
          <img src={mark} alt="" width={20} height={20} />
          <span>Tarmac</span>
          <IconButton icon={Search} label="Search" {...keyHints('palette')} onClick={() => runCommand('palette')} />
          <IconButton icon={SquarePen} label="Capture" {...keyHints('capture')} onClick={() => runCommand('capture')} />
        </div>
        {GROUPS.map((ids) => (
          <ul key={ids[0]}>{ids.map(entry)}</ul>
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
          {Boolean(counts.goProblems) && entry('goProblems')}
          {entry('settings')}
        </ul>
      </nav>
      <span className="visually-hidden" aria-live="polite">
        {approvals > 0 && `Approvals waiting: ${approvals}`}
      </span>
    </>
  );
}
