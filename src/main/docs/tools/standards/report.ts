import { groupBy } from '../../../../shared/collections.ts';
import type { FileWarning } from '../../../../shared/docs/facts.ts';
import { SEVERITIES } from '../../../../shared/docs/severity.ts';
import type { Violation } from '../../../../shared/docs/violation.ts';
import { codeSpan, section } from '../../../../shared/markdown.ts';
import { bulletList, escapeProse, locationSpan, table } from '../../text/markdown.ts';
import { formatTruncatedList } from '../runtime/truncate.ts';
import { STYLE_RULES, type Standards } from './rules.ts';

/** The violations as text for a model, followed by each distinct fix. */
export function formatViolations(violations: Violation[]): string[] {
  const list = formatTruncatedList(
    violations,
    (violation) => `${violation.file_path}:${violation.line_number} - [${violation.severity}] ${violation.message}`,
  );
  const fixes = listFixes(violations).map(([type, fix]) => `- ${type}: ${fix}`);
  return [...(list ? [list] : []), ...(fixes.length > 0 ? [`Fixes:\n${fixes.join('\n')}`] : [])];
}

const listFixes = (violations: Violation[]) => [
  ...new Map(violations.flatMap(({ type, fix_suggestion: fix }) => (fix ? [[type, fix] as const] : []))),
];

export function renderAuditReport(
  summary: string[],
  standards: Standards,
  violations: Violation[],
  warnings: FileWarning[],
): string {
  const rules = [...standards.keys()].map((rule) => [
    codeSpan(rule),
    STYLE_RULES[rule].severity,
    STYLE_RULES[rule].meaning,
  ]);
  const bySeverity = SEVERITIES.flatMap((severity) => {
    const found = violations.filter((violation) => violation.severity === severity);
    const lines = found.map(
      (violation) =>
        `${locationSpan({ file: violation.file_path, line: violation.line_number })}: ${escapeProse(violation.message)}`,
    );
    return section(`Violations: ${severity}`, bulletList(lines));
  });
  const byFile = [...groupBy(violations, ({ file_path }) => file_path)].map(([file, found]) => [
    codeSpan(file),
    ...SEVERITIES.map((severity) => `${found.filter((violation) => violation.severity === severity).length}`),
  ]);
  return `${[
    '# Audit report',
    ...bulletList(summary),
    ...section('Rules that were on', rules.length > 0 ? table(['Rule', 'Severity', 'Asks'], rules) : ['None.']),
    ...bySeverity,
    ...section('Violations by file', table(['File', 'Critical', 'Major', 'Minor'], byFile)),
    ...section(
      'Fixes',
      bulletList(listFixes(violations).map(([type, fix]) => `${codeSpan(type)}: ${escapeProse(fix)}`)),
    ),
    ...section('Files not scanned', bulletList(warnings.map(({ file, problem }) => `${codeSpan(file)} ${problem}`))),
  ].join('\n\n')}\n`;
}
