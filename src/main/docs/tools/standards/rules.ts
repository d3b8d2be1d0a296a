import type { Violation } from '../../../../shared/docs/violation.ts';
import { truncate } from '../../../../shared/format-text.ts';
import { isChosen } from '../../../../shared/operations/docs/define-contract.ts';
import { byCodePoint } from '../../data/sorting.ts';
import type { ParsedSource, StyleCase } from '../../parsers/model/parsed-source.ts';

export type StyleRuleName = StyleCase['rule'];

interface StyleRule extends Pick<Violation, 'severity'> {
  scope: 'ui_patterns' | 'behavior_patterns' | 'ux_patterns';
  /** What the rule asks, for people. */
  meaning: string;
  message(value: string): string;
  fix(allowed: string): string;
}

const buttonRule = (aspect: string): StyleRule => ({
  severity: 'major',
  scope: 'ui_patterns',
  meaning: `A \`<Button>\` has one of the listed ${aspect}s.`,
  message: (value) => `Button ${aspect} "${value}" is not in the standards`,
  fix: (allowed) => `Use one of ${allowed}, or add this ${aspect} to UI-STANDARDS.md.`,
});

export const STYLE_RULES: Record<StyleRuleName, StyleRule> = {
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
export type Standards = Map<StyleRuleName, Set<string>>;

/** The form in which values are listed and compared: `#ABC` is `#aabbcc`. */
export function normalizeValue(rule: StyleRuleName, value: string): string {
  if (rule !== 'non_standard_color') return value.replace(/\s+/g, ' ').trim();
  return (value.length <= 5 ? value.replace(/\w/g, '$&$&') : value).toLowerCase();
}

export const filterByScope = (standards: Standards, scope: string[]): Standards =>
  new Map([...standards].filter(([rule]) => isChosen(scope, STYLE_RULES[rule].scope)));

const MAX_SUGGESTED_VALUES = 10;

export function findViolations(sources: Map<string, ParsedSource>, standards: Standards): Violation[] {
  const fixes = new Map(
    [...standards].map(([rule, allowed]) => {
      const suggested = [...allowed]
        .slice(0, MAX_SUGGESTED_VALUES)
        .map((value) => truncate(value, 200))
        .join(', ');
      return [
        rule,
        STYLE_RULES[rule].fix(allowed.size > MAX_SUGGESTED_VALUES ? `${suggested} and the others listed` : suggested),
      ];
    }),
  );
  const files = [...sources].sort(([a], [b]) => byCodePoint(a, b));
  return files.flatMap(([file_path, { styleCases }]) =>
    styleCases.flatMap(({ rule, line, value, isFollowed }) => {
      const allowed = standards.get(rule);
      if (!allowed || (isFollowed ?? allowed.has(normalizeValue(rule, value)))) return [];
      const { severity, message } = STYLE_RULES[rule];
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
