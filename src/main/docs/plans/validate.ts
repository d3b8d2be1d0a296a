import { scoreOf } from '../../../shared/docs/severity.ts';
import { isObject } from '../../../shared/objects.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { objectOf, pickNested } from '../loose.ts';
import { phasesOf, tasksOf } from './plan.ts';
import { RULES } from './rules/index.ts';
import { brief, MOST_ISSUES, type Subject } from './rules/rule.ts';

export type Validation = OutputOf<'validate_implementation_plan'>;

function stringsOf(plan: unknown): Subject['strings'] {
  const sections = Object.entries(objectOf(plan)).flatMap(([name, value]): [string, unknown][] =>
    name === 'UNIVERSAL_PLANNING_STRUCTURE' && isObject(value) ? Object.entries(value) : [[name, value]],
  );
  return sections.flatMap(([section, content]) =>
    pickNested(content, ({ value: text }) =>
      typeof text === 'string' ? { section, text, prose: text.replace(/(?<!`)`+[^`]+`+/g, '…') } : undefined,
    ),
  );
}

function verdictOf(score: number, isBlocked: boolean): Validation['validation_result'] {
  if (score < 70) return 'FAIL';
  if (score < 85 || isBlocked) return 'NEEDS_REVISION';
  return score < 90 ? 'PASS_WITH_WARNINGS' : 'PASS';
}

export function validatePlan(plan: unknown, hasFile: Subject['hasFile']): Validation {
  const subject = { plan, tasks: tasksOf(plan), phases: phasesOf(plan), strings: stringsOf(plan), hasFile };
  const issues = Object.entries(RULES).flatMap(([rule, { severity, suggestion, find }]) =>
    find(subject)
      .slice(0, MOST_ISSUES[severity])
      .map(([section, issue]) => ({ rule, severity, section: brief(section), issue, suggestion })),
  );
  const score = scoreOf(issues);
  const verdict = verdictOf(
    score,
    issues.some(({ severity }) => severity === 'critical'),
  );
  const broken = new Set(issues.map(({ rule }) => rule));
  return {
    score,
    validation_result: verdict,
    approved: verdict === 'PASS',
    issues,
    checklist_results: Object.fromEntries(Object.keys(RULES).map((rule) => [rule, !broken.has(rule)])),
  };
}
