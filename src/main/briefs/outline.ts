// A brief before it is Markdown or text for a terminal.
import path from 'node:path';
import { formatCount, truncate } from '../../shared/format-text.ts';
import { escapeInline, section } from '../../shared/markdown.ts';

export interface OutlineItem {
  text: string;
  /** Whatever is missing or empty is left out. */
  details?: (string | null | undefined | false)[];
  /** The path of a report. */
  report?: string | null;
  /** A run that a person may want to look at. */
  runId?: string;
}

interface OutlineList {
  items?: OutlineItem[];
  /** How many there are, if `items` holds only the first `MAX_SHOWN_BY_DEFAULT`. */
  total?: number;
  /** How many of them are shown. */
  maxShown?: number;
}

export interface OutlineSection extends OutlineList {
  heading: string;
  /** Markdown to stand above the items. */
  blocks?: string[];
}

export interface Outline {
  title: string;
  summary: string;
  sections: OutlineSection[];
}

const DEFAULT_SHOWN = 10;
export const MAX_SHOWN_BY_DEFAULT = DEFAULT_SHOWN + 1;
const MAX_TEXT_CHARS = 240;
const MAX_DETAIL_CHARS = 160;

/** The items to show, each cut to length, and the words for those that are not. */
export function selectShown({ items = [], total = items.length, maxShown = DEFAULT_SHOWN }: OutlineList) {
  // "And 1 more" would take as much room as the item.
  const count = total > maxShown + 1 ? maxShown : total;
  const shown = items.slice(0, count).map(({ text, details = [], ...rest }) => ({
    ...rest,
    text: truncate(text, MAX_TEXT_CHARS),
    details: details.flatMap((detail) => (detail ? truncate(detail, MAX_DETAIL_CHARS) : [])).join(' · '),
  }));
  const [left, all] = [total - count, total].map(formatCount);
  return { shown, rest: count < total ? `and ${left} more, of ${all}` : undefined };
}

/** From any other folder of briefs. */
const reportLink = (report: string) =>
  `[report](../runs/${encodeURIComponent(path.basename(report)).replace(/[()]/g, (mark) => (mark === '(' ? '%28' : '%29'))})`;

/** At the start of an item, these would open a list or a rule. */
const escapeItemStart = (text: string) => escapeInline(text).replace(/^(\d+(?=[.)])|(?=[-+]))/, '$1\\');

export function renderList(part: OutlineList): string[] {
  const { shown, rest } = selectShown(part);
  const lines = shown.map(({ text, details, report }) => {
    const after = [escapeInline(details), report && reportLink(report)].filter(Boolean).join(' · ');
    return `- ${escapeItemStart(text)}${after && ` — ${after}`}`;
  });
  return lines.length > 0 ? [[...lines, ...(rest ? [`- *${rest}*`] : [])].join('\n')] : [];
}

export function renderOutline({ title, summary, sections }: Outline): string {
  const parts = sections.flatMap((part) => section(part.heading, [...(part.blocks ?? []), ...renderList(part)]));
  return `${[`# ${escapeInline(title)}`, escapeInline(summary), ...parts].join('\n\n')}\n`;
}
