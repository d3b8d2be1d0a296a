import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { Facts } from '../ui/Facts.tsx';
import { withoutTitle } from '../ui/Markdown.tsx';
import { BriefBody } from './BriefBody.tsx';

interface ReadingProps {
  title: string;
  byline: Record<string, ReactNode>;
  markdown: string;
  report?: { project?: string };
}

/** A brief beside its outline. */
export function Reading({ title, byline, markdown, report }: ReadingProps) {
  const article = useRef<HTMLElement>(null);
  const [headings, setHeadings] = useState<{ text: string; element: Element; key: number }[]>([]);
  useLayoutEffect(() => {
    const drawn = [...(article.current?.querySelectorAll('.markdown > h2') ?? [])];
    setHeadings(drawn.map((element, key) => ({ text: element.textContent, element, key })));
  }, [markdown]);
  return (
    <div className="reading">
      <article ref={article}>
        <header>
          <h2 className="page-title">{title}</h2>
          <Facts facts={byline} />
        </header>
        <BriefBody text={withoutTitle(markdown)} report={report} />
      </article>
      {headings.length > 1 && (
        <nav className="outline" aria-label="Outline">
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
