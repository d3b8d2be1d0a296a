import { Flag } from 'lucide-react';
import { dueInWords, durationInWords, useClock, useToday } from './dates.ts';

export function Due({ day }: { day: string }) {
  const { words, late } = dueInWords(day, useToday());
  return (
    <span className={`status ${late ? 'tone-danger' : 'tone-muted'}`} title={`Due ${day}`}>
      <Flag size={12} />
      <span className="visually-hidden">Due</span>
      {words}
    </span>
  );
}

/** Without `to`, it counts on. */
export function Elapsed({ from, to }: { from: string; to?: string }) {
  const words = useClock((now) => durationInWords((to ? Date.parse(to) : now.getTime()) - Date.parse(from)));
  return <time>{words}</time>;
}
