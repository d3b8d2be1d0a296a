import type { PlanSection } from '../../../../shared/docs/plan.ts';
import type { Severity } from '../../../../shared/docs/severity.ts';
import { truncate } from '../../../../shared/format-text.ts';
import { type Phase, sectionOf, type Task } from '../plan.ts';

export interface Subject {
  plan: unknown;
  tasks: Task[];
  phases: Phase[];
  /** Every string of the plan. In `prose`, what stood in backticks is gone. */
  strings: { section: string; text: string; prose: string }[];
  hasFile(path: string): boolean;
}

export type Finding = [section: string, issue: string];

export interface Rule {
  severity: Severity;
  /** What to do, which is also how the template explains the rule. */
  suggestion: string;
  find(subject: Subject): Finding[];
}

/** For each rule. The score is at zero long before the critical ones reach theirs. */
export const MOST_ISSUES: Record<Severity, number> = { critical: 1000, major: 5, minor: 5 };

export const brief = (text: string): string => (text.length > 200 ? truncate(text.slice(0, 1000), 200) : text);

export const quote = (text: string): string => `"${truncate(brief(text), 200)}"`;

/** A rule about one section, which is skipped if the plan lacks it. */
export const about =
  (name: PlanSection, find: (section: unknown, subject: Subject) => string[]): Rule['find'] =>
  (subject) => {
    const section = sectionOf(subject.plan, name);
    return section === undefined ? [] : find(section, subject).map((issue) => [name, issue]);
  };

export const lacking = (needs: Record<string, unknown>) =>
  Object.keys(needs)
    .filter((need) => !needs[need])
    .join(' and ');
