// The standards' files are the rules. This reads them as people may have edited them.
import { posix } from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { splitLines } from '../../../shared/markdown.ts';
import { HEX_COLOR } from '../parsers/source.ts';
import { LARGEST_FILE, quoted } from '../project.ts';
import type { Repository } from '../repository/repository.ts';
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
  const uncommented = splitLines(markdown.replace(/^[ \t]*<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm, '')).join('\n');
  // A list that ends a line with a comma goes on in the next.
  return splitLines(uncommented.replace(/,[ \t]*\n[ \t]*(?=[\p{L}\p{N}]|`(?!``))/gu, ', ')).flatMap((untrimmed) => {
    const line = untrimmed.trim();
    const mark = /^(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[0];
    if (mark) fence = fence ? (mark.startsWith(fence) ? '' : fence) : mark;
    if (!line || mark || fence) return [];
    heading = /^##?\s\P{L}{0,100}([\p{L} ]{0,100})/u.exec(line)?.[1]?.trim().toLowerCase() ?? heading;
    return [{ heading, line }];
  });
}

const IN_TICKS = '(`{1,9})(?!`)(.+?)\\1(?!`)';
const REMARK = String.raw`(<!--.*?(?:-->|$)|\([^)]*\)?)`;
const LIST_PART = new RegExp(String.raw`${IN_TICKS}|${REMARK}|[^,\s][^,]*?(?=,|<!--| \(|$)`, 'gs');

/** The values after a bold label, without remarks or a full stop. One that holds a comma stands in backticks. */
function valuesAfter(label: string, line: string): string[] {
  const [, written, list = ''] = /^(?:[-*+] +)?\*\*([\w ]+)(?:\*\*:|:\*\*)(.*)/s.exec(line) ?? [];
  if (written?.toLowerCase() !== label.toLowerCase()) return [];
  const values = [...list.matchAll(LIST_PART)].flatMap(([plain, , inTicks, remark]) =>
    remark ? [] : (inTicks?.trim() ?? (plain.trim().replace(/\.$/, '').replaceAll('\\_', '_') || [])),
  );
  return [...new Set(values)];
}

const COLOR = new RegExp(HEX_COLOR, 'gi');
/** The colors that open a bullet, after any name such as `Brand:`. Not those in a remark, or after `Avoid:`. */
const COLOR_BULLET = new RegExp(
  `^(?:[-*+]|\\d+\\.) +(?:(?![^#:]{0,100}\\b(?:never|not|no|don.t|avoid|deprecated|old)\\b)[^#:]{1,100}:\\*{0,2} )?(?:\`?${HEX_COLOR}\`?(?:, ?)?){1,100}`,
  'i',
);

const isRuleOf = (scope: string, name: string): name is RuleName =>
  Object.hasOwn(RULES, name) && RULES[name as RuleName].scope === scope;

function rulesIn(scope: string, markdown: string, onUnknown: (name: string) => void): [RuleName, string?][] {
  return statementsOf(markdown).flatMap(({ heading, line }): [RuleName, string?][] => {
    const listed = (rule: RuleName, values: string[]) =>
      values.map((value): [RuleName, string] => [rule, listedAs(rule, value)]);
    if (scope !== 'ui_patterns') {
      return valuesAfter('Rules', line).flatMap((written): [RuleName][] => {
        const name = written.toLowerCase().replace(/[ -]/g, '_');
        if (isRuleOf(scope, name)) return [[name]];
        onUnknown(written);
        return [];
      });
    }
    if (/^colou?rs$/.test(heading))
      return listed('non_standard_color', COLOR_BULLET.exec(line)?.[0].match(COLOR) ?? []);
    if (heading !== 'buttons') return [];
    return [
      ...listed('non_standard_button_size', valuesAfter('Discovered Sizes', line)),
      ...listed('non_standard_button_variant', valuesAfter('Discovered Variants', line)),
    ];
  });
}

export function readStandards(repository: Repository, given: string): Standards {
  const { project } = repository;
  const folder = project.inside(given, 'standards_dir');
  const files = Object.entries(RULE_FILES).flatMap(([scope, name]) => {
    const file = project.spelled(posix.join(folder, name));
    const bytes = project.read(file, LARGEST_FILE);
    // Read as UTF-8, a file in UTF-16 would seem to turn every rule off.
    if (bytes?.includes(0)) throw new TarmacError('encoding_error', `${quoted(file)} is not UTF-8`);
    const unknown = new Set<string>();
    const rules = bytes ? [rulesIn(scope, new TextDecoder().decode(bytes), (name) => unknown.add(name))] : [];
    if (unknown.size > 0) repository.warn(file, `lists what is none of its rules: ${quoted([...unknown].join(', '))}`);
    return rules;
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
