import type { Violation } from '../../../shared/docs/violation.ts';
import { truncate } from '../../../shared/format-text.ts';
import { isChosen } from '../../../shared/operations/docs/tool.ts';
import { byCodePoint } from '../lists.ts';
import type { Source, StyleCase } from '../parsers/source.ts';

export type RuleName = StyleCase['rule'];

interface Rule extends Pick<Violation, 'severity'> {
  scope: 'ui_patterns' | 'behavior_patterns' | 'ux_patterns';
  /** What the rule asks, for people. */
  meaning: string;
  message(value: string): string;
  fix(allowed: string): string;
}

const buttonRule = (aspect: string): Rule => ({
  severity: 'major',
  scope: 'ui_patterns',
  meaning: `A \`<Button>\` has one of the listed ${aspect}s.`,
  message: (value) => `Button ${aspect} "${value}" is not in the standards`,
  fix: (allowed) => `Use one of ${allowed}, or add this ${aspect} to UI-STANDARDS.md.`,
});

export const RULES: Record<RuleName, Rule> = {
  non_standard_button_size: buttonRule('size'),
  non_standard_button_variant: buttonRule('variant'),
  non_standard_color: {
    severity: 'minor',
    scope: 'ui_patterns',
    meaning: 'A hex color is one of those listed.',
    message: (value) => `Color "${value}" is not in the standards`,
    fix: (allowed) => `Use one of ${allowed}, or add this color to UI-STANDARDS.md.`,
  },
  empty_catch: {
    severity: 'major',
    scope: 'behavior_patterns',
    meaning: 'A `catch` block handles its error, or has a comment that says why not.',
    message: (value) => `"${value}" drops an error without a word`,
    fix: () => 'Handle the error, or say in a comment why it does not matter.',
  },
  missing_aria_label: {
    severity: 'critical',
    scope: 'ux_patterns',
    meaning: 'A button or link that shows only an icon has an `aria-label`, `aria-labelledby` or `title`.',
    message: (value) => `"${value}" has no text or label for a screen reader`,
    fix: () => 'Add an aria-label that says what it does.',
  },
  inconsistent_navigation: {
    severity: 'major',
    scope: 'ux_patterns',
    meaning: 'A link within the app is a `<Link>`, since a plain `<a>` reloads the page.',
    message: (value) => `The link to "${value}" is a plain <a>, which reloads the page`,
    fix: () => "Use the router's <Link>.",
  },
};

/** The rules that are on, each with the values that it allows if it has a list. */
export type Standards = Map<RuleName, Set<string>>;

/** The form in which values are listed and compared: `#ABC` is `#aabbcc`. */
export function listedAs(rule: RuleName, value: string): string {
  if (rule !== 'non_standard_color') return value.replace(/\s+/g, ' ').trim();
  return (value.length <= 5 ? value.replace(/\w/g, '$&$&') : value).toLowerCase();
}

export const inScope = (standards: Standards, scope: string[]): Standards =>
  new Map([...standards].filter(([rule]) => isChosen(scope, RULES[rule].scope)));

const MOST_SUGGESTED = 10;

export function violationsIn(sources: Map<string, Source>, standards: Standards): Violation[] {
  const fixes = new Map(
    [...standards].map(([rule, allowed]) => {
      const some = [...allowed]
        .slice(0, MOST_SUGGESTED)
        .map((value) => truncate(value, 200))
        .join(', ');
      return [rule, RULES[rule].fix(allowed.size > MOST_SUGGESTED ? `${some} and the others listed` : some)];
    }),
  );
  const files = [...sources].sort(([a], [b]) => byCodePoint(a, b));
  return files.flatMap(([file_path, { cases }]) =>
    cases.flatMap(({ rule, line, value, follows }) => {
      const allowed = standards.get(rule);
      if (!allowed || (follows ?? allowed.has(listedAs(rule, value)))) return [];
      const { severity, message } = RULES[rule];
      return {
        type: rule,
        severity,
        file_path,
        line_number: line,
        message: message(truncate(value, 200)),
        actual_value: value,
        fix_suggestion: fixes.get(rule) ?? null,
      };
    }),
  );
}
