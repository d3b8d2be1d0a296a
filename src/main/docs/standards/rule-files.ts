// The standards' files are the rules. This reads them as people may have edited them.
import { posix } from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { linesOf } from '../../../shared/markdown.ts';
import { HEX_COLOR } from '../parsers/source.ts';
import { LARGEST_FILE, type Project, quoted } from '../project.ts';
import { listedAs, RULES, type RuleName, type Standards } from './rules.ts';

export const STANDARDS_FOLDER = 'coderef/standards';

export const RULE_FILES = {
  ui_patterns: 'UI-STANDARDS.md',
  behavior_patterns: 'BEHAVIOR-STANDARDS.md',
  ux_patterns: 'UX-PATTERNS.md',
};
export const COMPONENT_INDEX = 'COMPONENT-INDEX.md';

/** The lines outside comments and fenced code, each with the second-level heading that it is under. */
function statementsOf(markdown: string): { heading: string; line: string }[] {
  let [heading, fence] = ['', ''];
  return linesOf(markdown.replace(/^[ \t]*<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm, '')).flatMap((untrimmed) => {
    const line = untrimmed.trim();
    const mark = /^(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[0];
    if (mark) fence = fence ? (mark.startsWith(fence) ? '' : fence) : mark;
    if (!line || mark || fence) return [];
    heading = /^##?\s\P{L}{0,100}([\p{L} ]{0,100})/u.exec(line)?.[1]?.trim().toLowerCase() ?? heading;
    return [{ heading, line }];
  });
}

/** The values after a bold label. One that holds a comma stands in backticks. */
function valuesAfter(label: string, line: string): string[] {
  const [, written, list = ''] = /^(?:[-*+] +)?\*\*([\w ]+)(?:\*\*:|:\*\*)(.*)/s.exec(line) ?? [];
  if (written?.toLowerCase() !== label.toLowerCase()) return [];
  const values = Array.from(list.matchAll(/(`{1,9})(?!`)(.+?)\1(?!`)|[^,\s][^,]*/gs), ([plain, , inTicks]) =>
    (inTicks ?? plain).trim(),
  );
  return [...new Set(values)];
}

const COLOR_BULLET = new RegExp(`^(?:[-*+]|\\d+\\.) +\`?(${HEX_COLOR})`, 'i');

function rulesIn(scope: string, markdown: string): [RuleName, string?][] {
  return statementsOf(markdown).flatMap(({ heading, line }): [RuleName, string?][] => {
    const listed = (rule: RuleName, values: string[]) =>
      values.map((value): [RuleName, string] => [rule, listedAs(rule, value)]);
    if (scope !== 'ui_patterns') {
      const named = valuesAfter('Rules', line).map((name) => name.toLowerCase().replace(/\.$/, ''));
      return (Object.keys(RULES) as RuleName[])
        .filter((rule) => named.includes(rule) && RULES[rule].scope === scope)
        .map((rule) => [rule]);
    }
    if (/^colou?rs$/.test(heading)) return listed('non_standard_color', COLOR_BULLET.exec(line)?.slice(1) ?? []);
    if (heading !== 'buttons') return [];
    return [
      ...listed('non_standard_button_size', valuesAfter('Discovered Sizes', line)),
      ...listed('non_standard_button_variant', valuesAfter('Discovered Variants', line)),
    ];
  });
}

export function readStandards(project: Project, given: string): Standards {
  const folder = project.inside(given, 'standards_dir');
  const files = Object.entries(RULE_FILES).flatMap(([scope, name]) => {
    const file = project.spelled(posix.join(folder, name));
    const bytes = project.read(file, LARGEST_FILE);
    // Read as UTF-8, a file in UTF-16 would seem to turn every rule off.
    if (bytes?.includes(0)) throw new TarmacError('encoding_error', `${quoted(file)} is not UTF-8`);
    return bytes ? [rulesIn(scope, new TextDecoder().decode(bytes))] : [];
  });
  if (files.length === 0)
    throw new TarmacError('not_found', `Standards in ${quoted(folder)} not found`, 'Call establish_standards first.');
  const standards: Standards = new Map();
  for (const [rule, value] of files.flat()) {
    const allowed = standards.get(rule) ?? new Set();
    standards.set(rule, value === undefined ? allowed : allowed.add(value));
  }
  return standards;
}
