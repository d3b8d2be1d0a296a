import { type ComponentProps, memo } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { isWebLink } from '../../../shared/links.ts';
import { isQuickToParse } from './quick-to-parse.ts';

/** Only a link within the page, or to the web, can be followed. */
export function SafeLink({ href = '', children }: ComponentProps<'a'>) {
  if (href.startsWith('#/')) {
    return (
      <a className="link" href={href}>
        {children}
      </a>
    );
  }
  if (!isWebLink(href)) return children;
  return (
    <a className="link" href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

// The text is a user's or an agent's. It loads nothing, and its headings rank below the page's own.
const components: Components = {
  a: SafeLink,
  img: ({ alt, src }) => <span className="tone-muted">[Image: {[alt, src].filter(Boolean).join(', ')}]</span>,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label={checked ? 'Done' : 'Open'} />,
  h1: 'h2',
};

/**
 * Text that would freeze the page is shown whole, but plain.
 * `parts` draw some kinds of block in a screen's own way. Keep them the same from one render to the next.
 */
export const SafeMarkdown = memo(({ text, parts }: { text: string; parts?: Components }) =>
  !isQuickToParse(text) ? (
    <pre>{text}</pre>
  ) : (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={{ ...components, ...parts }}>
        {text}
      </ReactMarkdown>
    </div>
  ),
);

/** For a document whose title the page shows itself. */
export const stripTitle = (body: string): string => body.replace(/^\s*# .*/, '').trim();
