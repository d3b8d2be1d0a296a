import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { Facts } from '../../ui/layout/Facts.tsx';
import { stripTitle } from '../../ui/text/SafeMarkdown.tsx';
import { BriefBody } from './BriefBody.tsx';

interface BriefArticleProps {
  title: string;
  byline: Record<string, ReactNode>;
  markdown: string;
  report?: { project?: string };
}

/** A brief beside its outline. */
export function BriefArticle({ title, byline, markdown, report }: BriefArticleProps) {
  const article = useRef<HTMLElement>(null);
  const [headings, setHeadings] = useState<{ text: string; element: Element; key: number }[]>([]);
  useLayoutEffect(() => {
    const elements = [...(article.current?.querySelectorAll('.markdown > h2') ?? [])];
    setHeadings(elements.map((element, key) => ({ text: element.textContent, element, key })));
  }, [markdown]);
  return (
    <div className="briefs-article" data-printable>
      <article ref={article}>
        <header>
          <h2 className="page-title">{title}</h2>
          <Facts facts={byline} />
        </header>
        <BriefBody text={stripTitle(markdown)} report={report} />
      </article>
      {headings.length > 1 && (
        <nav className="briefs-outline" aria-label="Outline">
          {headings.map(({ text, element, key }) => (
            <button key={key} type="button" className="clipped" onClick={() => element.scrollIntoView()}>
              {text}
            </button>
          ))}
        </nav>
      )}
    </div>
  );
}
