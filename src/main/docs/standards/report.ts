import { groupBy } from '../../../shared/collections.ts';
import type { Warning } from '../../../shared/docs/facts.ts';
import { SEVERITIES } from '../../../shared/docs/severity.ts';
import type { Violation } from '../../../shared/docs/violation.ts';
import { codeSpan, section } from '../../../shared/markdown.ts';
import { cappedLines } from '../lists.ts';
import { bullets, place, prose, table } from '../markup.ts';
import { RULES, type Standards } from './rules.ts';

export const AUDITS_FOLDER = 'coderef/audits';

/** The list for a model, then each different fix once. */
export function violationLines(violations: Violation[]): string[] {
  const list = cappedLines(
    violations,
    (each) => `${each.file_path}:${each.line_number} - [${each.severity}] ${each.message}`,
  );
  const fixes = fixesFor(violations).map(([type, fix]) => `- ${type}: ${fix}`);
  return [...(list ? [list] : []), ...(fixes.length > 0 ? [`Fixes:\n${fixes.join('\n')}`] : [])];
}

const fixesFor = (violations: Violation[]) => [
  ...new Map(violations.flatMap(({ type, fix_suggestion: fix }) => (fix ? [[type, fix] as const] : []))),
];

export function auditReport(
  summary: string[],
  standards: Standards,
  violations: Violation[],
  warnings: Warning[],
): string {
  const rules = [...standards.keys()].map((rule) => [codeSpan(rule), RULES[rule].severity, RULES[rule].meaning]);
  const bySeverity = SEVERITIES.flatMap((severity) => {
    const found = violations.filter((each) => each.severity === severity);
    const lines = found.map(
      (each) => `${place({ file: each.file_path, line: each.line_number })}: ${prose(each.message)}`,
    );
    return section(`Violations: ${severity}`, bullets(lines));
  });
  const byFile = [...groupBy(violations, ({ file_path }) => file_path)].map(([file, found]) => [
    codeSpan(file),
    ...SEVERITIES.map((severity) => `${found.filter((each) => each.severity === severity).length}`),
  ]);
  return `${[
    '# Audit report',
    ...bullets(summary),
    ...section('Rules that were on', rules.length > 0 ? table(['Rule', 'Severity', 'Asks'], rules) : ['None.']),
    ...bySeverity,
    ...section('Violations by file', table(['File', 'Critical', 'Major', 'Minor'], byFile)),
    ...section('Fixes', bullets(fixesFor(violations).map(([type, fix]) => `${codeSpan(type)}: ${prose(fix)}`))),
    ...section('Files not scanned', bullets(warnings.map(({ file, problem }) => `${codeSpan(file)} ${problem}`))),
  ].join('\n\n')}\n`;
}
