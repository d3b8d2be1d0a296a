// A brief before it is Markdown or text for a terminal.
import path from 'node:path';
import { formatCount, truncate } from '../../shared/format-text.ts';
import { escapeInline, section } from '../../shared/markdown.ts';

export interface Item {
  text: string;
  /** Whatever is missing or empty is left out. */
  details?: (string | null | undefined | false)[];
  /** The path of a report. */
  report?: string | null;
  /** A run that a person may want to look at. */
  runId?: string;
}

interface Listing {
  items?: Item[];
  /** How many there are, if `items` holds only the first `MAX_USUALLY_SHOWN`. */
  total?: number;
  /** How many of them are shown. */
  most?: number;
}

export interface Section extends Listing {
  heading: string;
  /** Markdown to stand above the items. */
  blocks?: string[];
}

export interface Outline {
  title: string;
  summary: string;
  sections: Section[];
}

const USUALLY_SHOWN = 10;
export const MAX_USUALLY_SHOWN = USUALLY_SHOWN + 1;
const LONGEST_TEXT = 240;
const LONGEST_DETAIL = 160;

/** The items to show, each cut to length, and the words for those that are not. */
export function shownOf({ items = [], total = items.length, most = USUALLY_SHOWN }: Listing) {
  // "And 1 more" would take as much room as the item.
  const count = total > most + 1 ? most : total;
  const shown = items.slice(0, count).map(({ text, details = [], ...rest }) => ({
    ...rest,
    text: truncate(text, LONGEST_TEXT),
    details: details.flatMap((detail) => (detail ? truncate(detail, LONGEST_DETAIL) : [])).join(' · '),
  }));
  const [left, all] = [total - count, total].map(formatCount);
  return { shown, rest: count < total ? `and ${left} more, of ${all}` : undefined };
}

/** From any other folder of briefs. */
const linkTo = (report: string) =>
  `[report](../runs/${encodeURIComponent(path.basename(report)).replace(/[()]/g, (mark) => (mark === '(' ? '%28' : '%29'))})`;

/** At the start of an item, these would open a list or a rule. */
const leading = (text: string) => escapeInline(text).replace(/^(\d+(?=[.)])|(?=[-+]))/, '$1\\');

export function listOf(part: Listing): string[] {
  const { shown, rest } = shownOf(part);
  const lines = shown.map(({ text, details, report }) => {
    const after = [escapeInline(details), report && linkTo(report)].filter(Boolean).join(' · ');
    return `- ${leading(text)}${after && ` — ${after}`}`;
  });
  return lines.length > 0 ? [[...lines, ...(rest ? [`- *${rest}*`] : [])].join('\n')] : [];
}

export function markdownOf({ title, summary, sections }: Outline): string {
  const parts = sections.flatMap((part) => section(part.heading, [...(part.blocks ?? []), ...listOf(part)]));
  return `${[`# ${escapeInline(title)}`, escapeInline(summary), ...parts].join('\n\n')}\n`;
}
