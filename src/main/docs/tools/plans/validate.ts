import { computeScore } from '../../../../shared/docs/severity.ts';
import { isObject } from '../../../../shared/objects.ts';
import type { OutputOf } from '../../../../shared/operations/index.ts';
import { asObject, collectNested } from '../../data/untyped.ts';
import { listPhases, listTasks } from './format/tasks.ts';
import { PLAN_RULES } from './rules/index.ts';
import { MAX_ISSUES, type ParsedPlan, shorten } from './rules/rule.ts';

export type PlanValidation = OutputOf<'validate_implementation_plan'>;

function listStrings(plan: unknown): ParsedPlan['strings'] {
  const sections = Object.entries(asObject(plan)).flatMap(([name, value]): [string, unknown][] =>
    name === 'UNIVERSAL_PLANNING_STRUCTURE' && isObject(value) ? Object.entries(value) : [[name, value]],
  );
  return sections.flatMap(([section, content]) =>
    collectNested(content, ({ value: text }) =>
      typeof text === 'string' ? { section, text, prose: text.replace(/(?<!`)`+[^`]+`+/g, '…') } : undefined,
    ),
  );
}

function getVerdict(score: number, isBlocked: boolean): PlanValidation['validation_result'] {
  if (score < 70) return 'FAIL';
  if (score < 85 || isBlocked) return 'NEEDS_REVISION';
  return score < 90 ? 'PASS_WITH_WARNINGS' : 'PASS';
}

export function validatePlan(plan: unknown, hasFile: ParsedPlan['hasFile']): PlanValidation {
  const parsed = { plan, tasks: listTasks(plan), phases: listPhases(plan), strings: listStrings(plan), hasFile };
  const issues = Object.entries(PLAN_RULES).flatMap(([rule, { severity, suggestion, find }]) =>
    find(parsed)
      .slice(0, MAX_ISSUES[severity])
      .map(([section, issue]) => ({ rule, severity, section: shorten(section), issue, suggestion })),
  );
  const score = computeScore(issues);
  const verdict = getVerdict(
    score,
    issues.some(({ severity }) => severity === 'critical'),
  );
  const broken = new Set(issues.map(({ rule }) => rule));
  return {
    score,
    validation_result: verdict,
    approved: verdict === 'PASS',
    issues,
    checklist_results: Object.fromEntries(Object.keys(PLAN_RULES).map((rule) => [rule, !broken.has(rule)])),
  };
}
