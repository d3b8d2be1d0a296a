// Drafts standards from what the code already does. rule-files.ts reads these files back.
import { groupBy, sum } from '../../../../shared/collections.ts';
import { pluralize } from '../../../../shared/format-text.ts';
import { codeSpan, section } from '../../../../shared/markdown.ts';
import { isChosen } from '../../../../shared/operations/docs/define-contract.ts';
import { byCodePoint, countOccurrences, uniqueSorted } from '../../data/sorting.ts';
import type { PassFailRule } from '../../parsers/model/parsed-source.ts';
import { STANDARDS_FOLDER } from '../../project/folders.ts';
import { listComponents } from '../../repository/facts.ts';
import { findRootPackage } from '../../repository/packages.ts';
import type { Repository } from '../../repository/repository.ts';
import { flattenWithFile, readSources } from '../../repository/sources.ts';
import { detectStack, type TechnologyRole } from '../../repository/stack.ts';
import { bulletList, escapeProse } from '../../text/markdown.ts';
import { renderComponents } from '../documents/blocks/reference.ts';
import type { DocumentDraft } from '../documents/save.ts';
import { COMPONENT_INDEX, RULE_FILES } from './rule-files.ts';
import { normalizeValue, STYLE_RULES, type StyleRuleName } from './rules.ts';

const MIN_SHARE_FOR_RULE = 0.8;

export async function draftStandards(repository: Repository, areas: string[]): Promise<DocumentDraft[]> {
  const [sources, findTechnologies] = [await repository.memoize(readSources), await repository.memoize(detectStack)];
  const cases = groupBy(
    flattenWithFile(sources, (source) => source.styleCases),
    ({ rule }) => rule,
  );
  const listValues = (rule: StyleRuleName) => (cases.get(rule) ?? []).map(({ value }) => normalizeValue(rule, value));

  function renderValueList(label: string, rule: StyleRuleName): string[] {
    const values = uniqueSorted(listValues(rule)).map((value) =>
      /^[\p{L}\p{N}][\p{L}\p{N}._-]*(?<!\.)$/u.test(value) ? value : codeSpan(value),
    );
    return values.length > 0 ? [`**${label}**: ${values.join(', ')}`] : [];
  }

  function renderRules(...rules: PassFailRule[]): string[] {
    const counts = rules.flatMap((rule) => {
      const all = cases.get(rule) ?? [];
      return all.length > 0 ? [{ rule, all: all.length, kept: all.filter(({ isFollowed }) => isFollowed).length }] : [];
    });
    const enabled = counts.filter(({ all, kept }) => kept / all >= MIN_SHARE_FOR_RULE).map(({ rule }) => rule);
    const meanings = counts.map(
      ({ rule, all, kept }) =>
        `${codeSpan(rule)}${enabled.includes(rule) ? '' : ' (off)'}: ${STYLE_RULES[rule].meaning} Followed in ${kept} of ${pluralize(all, 'case')}.`,
    );
    return section('Rules', [
      ...(enabled.length > 0 ? [`**Rules**: ${enabled.join(', ')}`] : []),
      ...bulletList(meanings),
    ]);
  }

  function renderTechnologies(heading: string, roles: TechnologyRole[], calls: string[] = []): string[] {
    const libraries = roles
      .flatMap(findTechnologies)
      .map(({ name, files }) => (files > 0 ? `${name}, imported by ${pluralize(files, 'file')}` : name));
    const builtIn = calls.flatMap((call) => {
      const count = sum([...sources.values()].map(({ constructCounts }) => constructCounts[call] ?? 0));
      return count > 0 ? [`${codeSpan(call)}, called in ${pluralize(count, 'place')}`] : [];
    });
    return section(heading, bulletList([...libraries, ...builtIn]));
  }

  const name = findRootPackage(repository)?.name ?? repository.project.name;
  const draft = (file: string, subject: string, blocks: DocumentDraft['blocks']): DocumentDraft => ({
    path: `${STANDARDS_FOLDER}/${file}`,
    title: escapeProse(`${name} ${subject}`),
    blocks,
  });
  const colors = countOccurrences(listValues('non_standard_color')).sort(([a], [b]) => byCodePoint(a, b));
  const byArea = {
    ui_components: [
      draft(RULE_FILES.ui_patterns, 'UI standards', {
        libraries: renderTechnologies('Components and styling', ['components', 'styling']),
        icons: renderTechnologies('Icons', ['icons']),
        buttons: section('Buttons', [
          ...renderValueList('Discovered Sizes', 'non_standard_button_size'),
          ...renderValueList('Discovered Variants', 'non_standard_button_variant'),
        ]),
        colors: section(
          'Colors',
          bulletList(colors.map(([color, count]) => `${codeSpan(color)} (${pluralize(count, 'use')})`)),
        ),
      }),
      draft(COMPONENT_INDEX, 'component index', { components: renderComponents(await listComponents(repository)) }),
    ],
    behavior_patterns: [
      draft(RULE_FILES.behavior_patterns, 'behavior standards', {
        rules: renderRules('empty_catch'),
        state: renderTechnologies('State', ['state'], ['useState', 'useReducer', 'useContext']),
        'data-fetching': renderTechnologies('Data fetching', ['fetching'], ['fetch']),
      }),
    ],
    ux_flows: [
      draft(RULE_FILES.ux_patterns, 'UX patterns', {
        rules: renderRules('missing_aria_label', 'inconsistent_navigation'),
        routing: renderTechnologies('Routing', ['routing']),
      }),
    ],
  };
  return Object.entries(byArea).flatMap(([area, drafts]) => (isChosen(areas, area) ? drafts : []));
}
