import { type ComponentProps, memo } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { KB } from '../../shared/limits.ts';
import { isWebLink, links, partsOf } from '../../shared/links.ts';
import './markdown.css';

/** Parsing more than this would freeze the page, so it is shown whole but plain. */
const LONGEST_PARSED = 200 * KB;
const RELATIVE_BRIEF = /^((\.\.\/)*briefs\/[^/]+|\.\.\/runs)\/[^/]+\.md$/;

function Link({ href = '', children }: ComponentProps<'a'>) {
  if (RELATIVE_BRIEF.test(href)) {
    return (
      <a className="link" href={links.brief(partsOf(`/${href}`).join('/'))}>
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
  a: Link,
  img: ({ alt, src }) => <span className="tone-muted">[Image: {[alt, src].filter(Boolean).join(', ')}]</span>,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label={checked ? 'Done' : 'Open'} />,
  h1: 'h2',
};

/** `parts` draw some kinds of block in a screen's own way. Keep them the same from one render to the next. */
export const Markdown = memo(({ text, parts }: { text: string; parts?: Components }) =>
  text.length > LONGEST_PARSED ? (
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
export const withoutTitle = (body: string): string => body.replace(/^\s*# .*/, '').trim();
