import { MessageSquarePlus } from 'lucide-react';
import { createContext, type ReactNode, use, useMemo, useRef } from 'react';
import type { Components, ExtraProps } from 'react-markdown';
import { splitLines } from '../../shared/markdown.ts';
import { IconButton } from '../ui/Button.tsx';
import { Group } from '../ui/List.tsx';
import { Markdown } from '../ui/Markdown.tsx';
import { Comment } from './Comment.tsx';
import { Commenting, startComment, useComments } from './drafts.ts';

const Source = createContext({ title: '', lines: [] as string[] });

function Passage({ node, children }: ExtraProps & { children: ReactNode }) {
  const draft = use(Commenting) ?? '';
  const { title, lines } = use(Source);
  const button = useRef<HTMLButtonElement>(null);
  const [line = 1, last = line] = [node?.position?.start.line, node?.position?.end.line];
  const at = `plan ${title} ${line} ${node?.position?.start.column}`;
  const comment = useComments(draft).find((one) => one.at === at);
  const quote = lines.slice(line - 1, last).join('\n');
  return (
    <div className={comment ? 'passage commented' : 'passage'}>
      {children}
      <IconButton
        ref={button}
        icon={MessageSquarePlus}
        label={`Comment on line ${line} of ${title}`}
        data-comment
        onClick={() => startComment(draft, { at, path: title, line, quote })}
      />
      {comment && <Comment draft={draft} comment={comment} onLeave={() => button.current?.focus()} />}
    </div>
  );
}

const passageOf =
  (Tag: 'p' | 'pre' | 'table') =>
  ({ node, children }: ExtraProps & { children?: ReactNode }) => (
    <Passage node={node}>
      <Tag>{children}</Tag>
    </Passage>
  );

const PASSAGES: Components = {
  p: passageOf('p'),
  pre: passageOf('pre'),
  table: passageOf('table'),
  li: ({ node, children, className }) => (
    <li className={className}>
      {node?.children.some((child) => 'tagName' in child && child.tagName === 'p') ? (
        children
      ) : (
        <Passage node={node}>{children}</Passage>
      )}
    </li>
  ),
};

/** A step's name reads as a heading; a file's name stays as it is. */
const asHeading = (title: string) =>
  title.includes('.') ? title : title.replace(/^./, (first) => first.toUpperCase());

export function PlanPart({ title, text, alone }: { title: string; text: string; alone: boolean }) {
  const source = useMemo(() => ({ title, lines: splitLines(text) }), [title, text]);
  const body = (
    <Source value={source}>
      <Markdown text={text} parts={use(Commenting) ? PASSAGES : undefined} />
    </Source>
  );
  return alone ? body : <Group title={asHeading(title)}>{body}</Group>;
}
