import { SEVERITIES } from '../../../../shared/docs/severity.ts';
import { codeSpan, section } from '../../../../shared/markdown.ts';
import { escapeProse } from '../../text/markdown.ts';
import type { PlanValidation } from './validate.ts';

// The title and score line of a review by Tarmac or docs-mcp. Both must match, since a person's notes may have either.
const TITLE = /^\uFEFF?# (?:Implementation )?Plan Review Report[ \t]*[\r\n]/;
const SCORE = /^(?:[-*] Score:|\*\*Score:\*\*) \d{1,3}\/100\b/m;

export const isReview = (text: string): boolean => TITLE.test(text) && SCORE.test(text);

export function renderReview(
  file: string,
  { score, validation_result: verdict, approved, issues }: PlanValidation,
): string {
  const bySeverity = SEVERITIES.flatMap((severity) => {
    const items = issues
      .filter((issue) => issue.severity === severity)
      .map(({ rule, section, issue, suggestion }) =>
        [`- ${escapeProse(issue)} (${codeSpan(rule)}, in ${codeSpan(section)})`, `  - ${escapeProse(suggestion)}`].join(
          '\n',
        ),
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
