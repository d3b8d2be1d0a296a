import { MessageSquarePlus } from 'lucide-react';
import { createContext, type ReactNode, use, useMemo, useRef } from 'react';
import type { Components, ExtraProps } from 'react-markdown';
import { capitalize } from '../../../shared/format-text.ts';
import { splitLines } from '../../../shared/markdown.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { Group } from '../../ui/layout/List.tsx';
import { CommentField } from '../comments/CommentField.tsx';
import { CommentDraftKey, startComment, useComments } from '../comments/drafts.ts';
import { Markdown } from '../files/Markdown.tsx';

const PlanSource = createContext({ title: '', lines: [] as string[] });

function Passage({ node, children }: ExtraProps & { children: ReactNode }) {
  const draft = use(CommentDraftKey) ?? '';
  const { title, lines } = use(PlanSource);
  const button = useRef<HTMLButtonElement>(null);
  const [line = 1, last = line] = [node?.position?.start.line, node?.position?.end.line];
  const at = `plan ${title} ${line} ${node?.position?.start.column}`;
  const comment = useComments(draft).find((candidate) => candidate.at === at);
  const quote = lines.slice(line - 1, last).join('\n');
  return (
    <div className="approvals-passage">
      {children}
      <IconButton
        ref={button}
        icon={MessageSquarePlus}
        label={`Comment on line ${line} of ${title}`}
        data-comment
        onClick={() => startComment(draft, { at, path: title, line, quote })}
      />
      {comment && (
        <CommentField
          className="approvals-comment"
          draft={draft}
          comment={comment}
          onLeave={() => button.current?.focus()}
        />
      )}
    </div>
  );
}

const createPassage =
  (Tag: 'p' | 'pre' | 'table') =>
  ({ node, children }: ExtraProps & { children?: ReactNode }) => (
    <Passage node={node}>
      <Tag>{children}</Tag>
    </Passage>
  );

const PASSAGES: Components = {
  p: createPassage('p'),
  pre: createPassage('pre'),
  table: createPassage('table'),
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
const toHeading = (title: string) => (title.includes('.') ? title : capitalize(title));

export function PlanPart({ title, text, isOnlyPart }: { title: string; text: string; isOnlyPart: boolean }) {
  const source = useMemo(() => ({ title, lines: splitLines(text) }), [title, text]);
  const body = (
    <PlanSource value={source}>
      <Markdown text={text} parts={use(CommentDraftKey) ? PASSAGES : undefined} />
    </PlanSource>
  );
  return isOnlyPart ? body : <Group title={toHeading(title)}>{body}</Group>;
}
