import { type ComponentProps, useMemo } from 'react';
import { links, parseLink } from '../../../shared/links.ts';
import { SafeLink, SafeMarkdown } from '../../ui/text/SafeMarkdown.tsx';

const RELATIVE_BRIEF = /^((\.\.\/)*briefs\/[^/]+|\.\.\/runs)\/[^/]+\.md$/;

const VaultLink = ({ href = '', children }: ComponentProps<'a'>) => (
  <SafeLink href={RELATIVE_BRIEF.test(href) ? links.brief(parseLink(`/${href}`).join('/')) : href}>{children}</SafeLink>
);

/** Markdown in which a relative link to a brief's file opens that brief. */
export function Markdown({ text, parts }: ComponentProps<typeof SafeMarkdown>) {
  const allParts = useMemo(() => ({ a: VaultLink, ...parts }), [parts]);
  return <SafeMarkdown text={text} parts={allParts} />;
}
