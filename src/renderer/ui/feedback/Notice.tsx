import { CircleAlert, Info, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { CopyButton } from '../controls/CopyButton.tsx';

interface NoticeProps {
  tone?: 'attention' | 'danger';
  action?: ReactNode;
  children: ReactNode;
}

export const Notice = ({ tone, action, children }: NoticeProps) => (
  <div className={`notice ${tone ?? ''}`} role={tone === 'danger' ? 'alert' : undefined}>
    {tone ? <CircleAlert className={`tone-${tone}`} /> : <Info className="tone-muted" />}
    <div className="notice-text">{children}</div>
    {action}
  </div>
);

/** A failure, shown where it happened. `advice` says what is safe and what to do. */
export const Problem = ({ message, advice }: { message: string; advice?: string }) => (
  <Notice tone="danger" action={<CopyButton label="Copy details" text={message} />}>
    <p className="notice-message">{message}</p>
    {advice && <p className="tone-muted">{advice}</p>}
  </Notice>
);

/** Stands in for data that is not there: its error, or after a moment a skeleton. */
export const LoadingOrError = ({ error }: { error?: { message: string } }) =>
  error ? <Problem message={error.message} /> : <div className="skeleton" role="progressbar" aria-label="Loading" />;

export const Empty = ({ icon: Icon, text, children }: { icon: LucideIcon; text: string; children?: ReactNode }) => (
  <div className="empty">
    <Icon size={24} className="tone-muted" />
    <p>{text}</p>
    {children}
  </div>
);
