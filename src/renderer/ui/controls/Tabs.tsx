interface Tab {
  label: string;
  link: string;
  count?: number;
}

interface TabsProps {
  label: string;
  tabs: Tab[];
  current: string;
  /** Draws them as chips, for tabs that filter a list. */
  chips?: boolean;
}

export const Tabs = ({ label, tabs, current, chips }: TabsProps) => (
  <nav className={chips ? 'tabs chips' : 'tabs'} aria-label={label}>
    {tabs.map(({ label, link, count }) => (
      <a key={link} href={link} aria-current={link === current}>
        {label}
        {count !== undefined && <span className="meta">{count.toLocaleString('en')}</span>}
      </a>
    ))}
  </nav>
);
