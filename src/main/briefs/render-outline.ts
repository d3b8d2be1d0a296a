// An outline as Markdown.
import path from 'node:path';
import { type BriefOutline, type OutlineList, selectShown } from '../../shared/briefs/outline.ts';
import { escapeInline, section } from '../../shared/markdown.ts';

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

export function renderOutline({ title, summary, sections }: BriefOutline): string {
  const parts = sections.flatMap((part) => section(part.heading, [...(part.blocks ?? []), ...renderList(part)]));
  return `${[`# ${escapeInline(title)}`, escapeInline(summary), ...parts].join('\n\n')}\n`;
}
