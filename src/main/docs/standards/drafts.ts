// The standards that a repository already keeps, as the files that rule-files.ts reads back.
import { groupBy, sum } from '../../../shared/collections.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { codeSpan, section } from '../../../shared/markdown.ts';
import { isChosen } from '../../../shared/operations/docs/tool.ts';
import { componentsBlock } from '../documents/reference.ts';
import type { Draft } from '../documents/save.ts';
import { byCodePoint, sortedSet, tally } from '../lists.ts';
import { bullets, prose } from '../markup.ts';
import type { HabitRule } from '../parsers/source.ts';
import { componentsOf } from '../repository/facts.ts';
import { rootPackage } from '../repository/packages.ts';
import type { Repository } from '../repository/repository.ts';
import { gather, sourcesOf } from '../repository/sources.ts';
import { type Role, stackOf } from '../repository/stack.ts';
import { COMPONENT_INDEX, RULE_FILES, STANDARDS_FOLDER } from './rule-files.ts';
import { listedAs, RULES, type RuleName } from './rules.ts';

const SHARE_TO_BE_A_RULE = 0.8;

export async function standardsDrafts(repository: Repository, areas: string[]): Promise<Draft[]> {
  const [sources, inRole] = [await repository.once(sourcesOf), await repository.once(stackOf)];
  const cases = groupBy(
    gather(sources, (source) => source.cases),
    ({ rule }) => rule,
  );
  const valuesOf = (rule: RuleName) => (cases.get(rule) ?? []).map(({ value }) => listedAs(rule, value));

  function listLine(label: string, rule: RuleName): string[] {
    const values = sortedSet(valuesOf(rule)).map((value) =>
      /^[\p{L}\p{N}][\p{L}\p{N}._-]*(?<!\.)$/u.test(value) ? value : codeSpan(value),
    );
    return values.length > 0 ? [`**${label}**: ${values.join(', ')}`] : [];
  }

  function rulesBlock(...rules: HabitRule[]): string[] {
    const counts = rules.flatMap((rule) => {
      const all = cases.get(rule) ?? [];
      return all.length > 0 ? [{ rule, all: all.length, kept: all.filter(({ follows }) => follows).length }] : [];
    });
    const on = counts.filter(({ all, kept }) => kept / all >= SHARE_TO_BE_A_RULE).map(({ rule }) => rule);
    const meanings = counts.map(
      ({ rule, all, kept }) =>
        `${codeSpan(rule)}${on.includes(rule) ? '' : ' (off)'}: ${RULES[rule].meaning} Followed in ${kept} of ${pluralize(all, 'case')}.`,
    );
    return section('Rules', [...(on.length > 0 ? [`**Rules**: ${on.join(', ')}`] : []), ...bullets(meanings)]);
  }

  function inUse(heading: string, roles: Role[], calls: string[] = []): string[] {
    const libraries = roles
      .flatMap(inRole)
      .map(({ name, files }) => (files > 0 ? `${name}, imported by ${pluralize(files, 'file')}` : name));
    const builtIn = calls.flatMap((call) => {
      const count = sum([...sources.values()].map(({ habits }) => habits[call] ?? 0));
      return count > 0 ? [`${codeSpan(call)}, called in ${pluralize(count, 'place')}`] : [];
    });
    return section(heading, bullets([...libraries, ...builtIn]));
  }

  const name = rootPackage(repository)?.name ?? repository.project.name;
  const draft = (file: string, subject: string, blocks: Draft['blocks']): Draft => ({
    path: `${STANDARDS_FOLDER}/${file}`,
    title: prose(`${name} ${subject}`),
    blocks,
  });
  const colors = tally(valuesOf('non_standard_color')).sort(([a], [b]) => byCodePoint(a, b));
  const byArea = {
    ui_components: [
      draft(RULE_FILES.ui_patterns, 'UI standards', {
        libraries: inUse('Components and styling', ['components', 'styling']),
        icons: inUse('Icons', ['icons']),
        buttons: section('Buttons', [
          ...listLine('Discovered Sizes', 'non_standard_button_size'),
          ...listLine('Discovered Variants', 'non_standard_button_variant'),
        ]),
        colors: section(
          'Colors',
          bullets(colors.map(([color, count]) => `${codeSpan(color)} (${pluralize(count, 'use')})`)),
        ),
      }),
      draft(COMPONENT_INDEX, 'component index', { components: componentsBlock(await componentsOf(repository)) }),
    ],
    behavior_patterns: [
      draft(RULE_FILES.behavior_patterns, 'behavior standards', {
        rules: rulesBlock('empty_catch'),
        state: inUse('State', ['state'], ['useState', 'useReducer', 'useContext']),
        'data-fetching': inUse('Data fetching', ['fetching'], ['fetch']),
      }),
    ],
    ux_flows: [
      draft(RULE_FILES.ux_patterns, 'UX patterns', {
        rules: rulesBlock('missing_aria_label', 'inconsistent_navigation'),
        routing: inUse('Routing', ['routing']),
      }),
    ],
  };
  return Object.entries(byArea).flatMap(([area, drafts]) => (isChosen(areas, area) ? drafts : []));
}
