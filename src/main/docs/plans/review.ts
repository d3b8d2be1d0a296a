import { SEVERITIES } from '../../../shared/docs/severity.ts';
import { codeSpan, inline, section } from '../../../shared/markdown.ts';
import type { Validation } from './validate.ts';

/** Reviews that docs-mcp wrote have this title too. */
const TITLE = /^\uFEFF?# (?:Implementation )?Plan Review(?: Report)?\s*$/im;

export const isReview = (text: string): boolean => TITLE.exec(text)?.index === 0;

export function reviewOf(file: string, { score, validation_result: verdict, approved, issues }: Validation): string {
  const bySeverity = SEVERITIES.flatMap((severity) => {
    const items = issues
      .filter((issue) => issue.severity === severity)
      .map(({ rule, section, issue, suggestion }) =>
        [`- ${inline(issue)} (${codeSpan(rule)}, in ${codeSpan(section)})`, `  - ${inline(suggestion)}`].join('\n'),
      );
    return section(`Issues: ${severity}`, items.length > 0 ? [items.join('\n')] : []);
  });
  const summary = [
    `- Plan: ${codeSpan(file)}`,
    `- Score: ${score}/100`,
    `- Verdict: ${codeSpan(verdict)}, ${approved ? 'approved' : 'not approved'}`,
  ].join('\n');
  return `${['# Plan Review Report', summary, ...(issues.length > 0 ? bySeverity : ['No issues.'])].join('\n\n')}\n`;
}
