// Reads the rules from the standards' Markdown files, which people may have edited.
import { posix } from 'node:path';
import { TarmacError } from '../../../../shared/errors.ts';
import { splitLines } from '../../../../shared/markdown.ts';
import { HEX_COLOR } from '../../parsers/model/parsed-source.ts';
import { MAX_FILE_BYTES, shortenForMessage } from '../../project/project-directory.ts';
import type { Repository } from '../../repository/repository.ts';
import { normalizeValue, STYLE_RULES, type Standards, type StyleRuleName } from './rules.ts';

export const RULE_FILES = {
  ui_patterns: 'UI-STANDARDS.md',
  behavior_patterns: 'BEHAVIOR-STANDARDS.md',
  ux_patterns: 'UX-PATTERNS.md',
};
export const COMPONENT_INDEX = 'COMPONENT-INDEX.md';

/** The lines outside comments and fenced code, each with the second-level heading that it is under. */
function listContentLines(markdown: string): { heading: string; line: string }[] {
  let [heading, fence] = ['', ''];
  const uncommented = splitLines(markdown.replace(/^[ \t]*<!--[\s\S]*?(?:-->|$(?![\s\S]))/gm, '')).join('\n');
  // A list that ends a line with a comma goes on in the next.
  return splitLines(uncommented.replace(/,[ \t]*\n[ \t]*(?=[\p{L}\p{N}]|`(?!``))/gu, ', ')).flatMap((untrimmed) => {
    const line = untrimmed.trim();
    const fenceMarker = /^(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[0];
    if (fenceMarker) fence = fence ? (fenceMarker.startsWith(fence) ? '' : fence) : fenceMarker;
    if (!line || fenceMarker || fence) return [];
    heading = /^##?\s\P{L}{0,100}([\p{L} ]{0,100})/u.exec(line)?.[1]?.trim().toLowerCase() ?? heading;
    return [{ heading, line }];
  });
}

const CODE_SPAN = '(`{1,9})(?!`)(.+?)\\1(?!`)';
const REMARK = String.raw`(<!--.*?(?:-->|$)|\([^)]*\)?)`;
const LIST_PART = new RegExp(String.raw`${CODE_SPAN}|${REMARK}|[^,\s][^,]*?(?=,|<!--| \(|$)`, 'gs');

/** The values after a bold label, without remarks or a full stop. One that holds a comma stands in backticks. */
function parseLabelledList(label: string, line: string): string[] {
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

const isRuleInScope = (scope: string, name: string): name is StyleRuleName =>
  Object.hasOwn(STYLE_RULES, name) && STYLE_RULES[name as StyleRuleName].scope === scope;

function parseRules(scope: string, markdown: string, onUnknown: (name: string) => void): [StyleRuleName, string?][] {
  return listContentLines(markdown).flatMap(({ heading, line }): [StyleRuleName, string?][] => {
    const toEntries = (rule: StyleRuleName, values: string[]) =>
      values.map((value): [StyleRuleName, string] => [rule, normalizeValue(rule, value)]);
    if (scope !== 'ui_patterns') {
      return parseLabelledList('Rules', line).flatMap((written): [StyleRuleName][] => {
        const name = written.toLowerCase().replace(/[ -]/g, '_');
        if (isRuleInScope(scope, name)) return [[name]];
        onUnknown(written);
        return [];
      });
    }
    if (/^colou?rs$/.test(heading))
      return toEntries('non_standard_color', COLOR_BULLET.exec(line)?.[0].match(COLOR) ?? []);
    if (heading !== 'buttons') return [];
    return [
      ...toEntries('non_standard_button_size', parseLabelledList('Discovered Sizes', line)),
      ...toEntries('non_standard_button_variant', parseLabelledList('Discovered Variants', line)),
    ];
  });
}

export function readStandards(repository: Repository, standardsDir: string): Standards {
  const { project } = repository;
  const folder = project.requireInside(standardsDir, 'standards_dir');
  const files = Object.entries(RULE_FILES).flatMap(([scope, name]) => {
    const file = project.matchCase(posix.join(folder, name));
    const bytes = project.read(file, MAX_FILE_BYTES);
    // Read as UTF-8, a file in UTF-16 would seem to turn every rule off.
    if (bytes?.includes(0)) throw new TarmacError('encoding_error', `${shortenForMessage(file)} is not UTF-8`);
    const unknown = new Set<string>();
    const rules = bytes ? [parseRules(scope, new TextDecoder().decode(bytes), (name) => unknown.add(name))] : [];
    if (unknown.size > 0)
      repository.warn(file, `lists what is none of its rules: ${shortenForMessage([...unknown].join(', '))}`);
    return rules;
  });
  if (files.length === 0)
    throw new TarmacError(
      'not_found',
      `Standards in ${shortenForMessage(folder)} not found`,
      'Call establish_standards first.',
    );
  const standards: Standards = new Map();
  for (const [rule, value] of files.flat()) {
    const allowed = standards.get(rule) ?? new Set();
    standards.set(rule, value === undefined ? allowed : allowed.add(value));
  }
  return standards;
}
