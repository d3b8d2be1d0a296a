// A brief before it is Markdown or text for a terminal.
import { formatCount, truncate } from '../format-text.ts';

export interface OutlineItem {
  text: string;
  /** Whatever is missing or empty is left out. */
  details?: (string | null | undefined | false)[];
  /** The path of a report. */
  report?: string | null;
  /** A run that a person may want to look at. */
  runId?: string;
}

export interface OutlineList {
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

export interface BriefOutline {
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
