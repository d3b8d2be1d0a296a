import { SEVERITIES } from '../../../shared/docs/severity.ts';
import { codeSpan, section } from '../../../shared/markdown.ts';
import { prose } from '../markup.ts';
import type { Validation } from './validate.ts';

// As Tarmac and docs-mcp write them. A person's notes may have such a title, or such a figure.
const TITLE = /^\uFEFF?# (?:Implementation )?Plan Review Report[ \t]*[\r\n]/;
const SCORE = /^(?:[-*] Score:|\*\*Score:\*\*) \d{1,3}\/100\b/m;

export const isReview = (text: string): boolean => TITLE.test(text) && SCORE.test(text);

export function reviewOf(file: string, { score, validation_result: verdict, approved, issues }: Validation): string {
  const bySeverity = SEVERITIES.flatMap((severity) => {
    const items = issues
      .filter((issue) => issue.severity === severity)
      .map(({ rule, section, issue, suggestion }) =>
        [`- ${prose(issue)} (${codeSpan(rule)}, in ${codeSpan(section)})`, `  - ${prose(suggestion)}`].join('\n'),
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
