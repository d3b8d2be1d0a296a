import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface BannerProps {
  icon: LucideIcon;
  /** With a tone, a screen reader announces it. */
  tone?: 'attention' | 'danger';
  className?: string;
  children: ReactNode;
}

/** A strip across the top of the content. */
export const Banner = ({ icon: Icon, tone, className = '', children }: BannerProps) => (
  <p className={`banner ${tone ?? ''} ${className}`} role={tone && 'alert'}>
    <Icon className={`tone-${tone ?? 'muted'}`} />
    {children}
  </p>
);
