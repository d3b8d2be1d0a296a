import type { PlanSection } from '../../../../../shared/docs/plan.ts';
import type { Severity } from '../../../../../shared/docs/severity.ts';
import { truncate } from '../../../../../shared/format-text.ts';
import { getSection, type PlanPhase, type PlanTask } from '../format/tasks.ts';

export interface ParsedPlan {
  plan: unknown;
  tasks: PlanTask[];
  phases: PlanPhase[];
  /** Every string of the plan. In `prose`, what stood in backticks is gone. */
  strings: { section: string; text: string; prose: string }[];
  hasFile(path: string): boolean;
}

export type PlanFinding = [section: string, issue: string];

export interface PlanRule {
  severity: Severity;
  /** What to do, which is also how the template explains the rule. */
  suggestion: string;
  find(parsed: ParsedPlan): PlanFinding[];
}

/** The limit for each rule. The score reaches zero long before a critical rule reaches its limit. */
export const MAX_ISSUES: Record<Severity, number> = { critical: 1000, major: 5, minor: 5 };

export const shorten = (text: string): string => (text.length > 200 ? truncate(text.slice(0, 1000), 200) : text);

export const quote = (text: string): string => `"${truncate(shorten(text), 200)}"`;

/** A rule about one section, which is skipped if the plan lacks it. */
export const checkSection =
  (name: PlanSection, find: (section: unknown, parsed: ParsedPlan) => string[]): PlanRule['find'] =>
  (parsed) => {
    const section = getSection(parsed.plan, name);
    return section === undefined ? [] : find(section, parsed).map((issue) => [name, issue]);
  };

export const listMissing = (requirements: Record<string, unknown>) =>
  Object.keys(requirements)
    .filter((requirement) => !requirements[requirement])
    .join(' and ');
