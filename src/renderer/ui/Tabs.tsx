export interface Tab {
  label: string;
  link: string;
  count?: number;
}

export const Tabs = ({ label, tabs, current }: { label: string; tabs: Tab[]; current: string }) => (
  <nav className="tabs" aria-label={label}>
    {tabs.map(({ label, link, count }) => (
      <a key={link} href={link} aria-current={link === current}>
        {label}
        {count !== undefined && <span className="meta">{count.toLocaleString('en')}</span>}
      </a>
    ))}
  </nav>
);
