import { FolderOpen } from 'lucide-react';
import { useEffect, useRef } from 'react';
import mark from '../../../resources/icons/mark.svg';
import { useConnection } from '../api/connection.ts';
import { useQuery } from '../api/queries.ts';
import { ApprovalBadge, useApprovalCount } from '../ui/ApprovalBadge.tsx';
import { useDrawer } from '../ui/Screen.tsx';
import { PLACES } from './places.ts';

const closeDrawer = () => useDrawer.setState({ open: false });

function useDrawerFocus(open: boolean) {
  const sidebar = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!open) return;
    const opener = document.activeElement as HTMLElement | null;
    const onKey = ({ key }: KeyboardEvent) => key === 'Escape' && closeDrawer();
    sidebar.current?.querySelector('a')?.focus();
    window.addEventListener('keydown', onKey);
    return () => {
      window.removeEventListener('keydown', onKey);
      opener?.focus();
    };
  }, [open]);
  return sidebar;
}

export function Sidebar({ view }: { view: string }) {
  const approvals = useApprovalCount();
  const running = useQuery('list_runs', { status: 'running', limit: 100 }).data?.runs.length ?? 0;
  const root = useQuery('vault_status', {}).data?.root;
  const sample = useConnection((connection) => connection.about?.sample);
  const open = useDrawer((drawer) => drawer.open);
  const sidebar = useDrawerFocus(open);
  const title = PLACES.flat().find(({ views }) => views.includes(view))?.title;

  return (
    <>
      <title>{`${approvals > 0 ? `(${approvals}) ` : ''}${title ? `${title} · ` : ''}Tarmac`}</title>
      {open && <button type="button" className="drawer-backdrop" aria-label="Close sidebar" onClick={closeDrawer} />}
      <nav ref={sidebar} className={open ? 'sidebar open' : 'sidebar'} aria-label="Main">
        <div className="sidebar-brand">
          <img src={mark} alt="" width={20} height={20} />
          Tarmac
        </div>
        {PLACES.map((places) => (
          <ul key={places[0]?.title}>
            {places.map(({ title, icon: Icon, link, views, chord }) => (
              <li key={link}>
                <a href={link} aria-current={views.includes(view)} title={`G then ${chord}`} onClick={closeDrawer}>
                  <Icon className="tone-muted" />
                  {title}
                  {title === 'Approvals' && <ApprovalBadge />}
                  {title === 'Runs' && running > 0 && <span className="meta">{running}</span>}
                </a>
              </li>
            ))}
          </ul>
        ))}
        {root && (
          <div className="sidebar-vault" title={root}>
            <FolderOpen />
            <span className="clipped">{sample ? 'Sample vault' : root.split(/[\\/]/).findLast(Boolean)}</span>
          </div>
        )}
      </nav>
      <span className="visually-hidden" aria-live="polite">
        {approvals > 0 && `Approvals waiting: ${approvals}`}
      </span>
    </>
  );
}
