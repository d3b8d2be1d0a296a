import { Flag } from 'lucide-react';
import { formatDue, formatDuration, useClock, useToday } from './dates.ts';

export function Due({ day }: { day: string }) {
  const { words, late } = formatDue(day, useToday());
  return (
    <span className={`status ${late ? 'tone-danger' : 'tone-muted'}`} title={`Due ${day}`}>
      <Flag size={12} />
      <span className="visually-hidden">Due</span>
      {words}
    </span>
  );
}

/** Without `to`, it keeps counting. */
export function Elapsed({ from, to }: { from: string; to?: string }) {
  const words = useClock((now) => formatDuration((to ? Date.parse(to) : now.getTime()) - Date.parse(from)));
  return <time>{words}</time>;
}
