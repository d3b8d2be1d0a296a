import { posix } from 'node:path';
import { sum } from '../../../../shared/collections.ts';
import type { RepositoryFacts } from '../../../../shared/docs/facts.ts';
import { pluralize } from '../../../../shared/format-text.ts';
import type { OutputOf } from '../../../../shared/operations/index.ts';
import { countOccurrences } from '../../data/sorting.ts';
import { asObject, asTexts } from '../../data/untyped.ts';
import { getLanguage, isTestFile, isTestOrFixture } from '../../formats/file-types.ts';
import type { ParsedSource } from '../../parsers/model/parsed-source.ts';
import { STANDARDS_FOLDER } from '../../project/folders.ts';
import type { ProjectDirectory } from '../../project/project-directory.ts';
import { collectFacts } from '../../repository/facts.ts';
import { findFoundationDocs } from '../../repository/foundation-docs.ts';
import { Repository } from '../../repository/repository.ts';
import { readSources } from '../../repository/sources.ts';
import { detectStack, type TechnologyRole } from '../../repository/stack.ts';
import { listTests } from '../../repository/tests.ts';
import { splitWords } from '../../text/split-words.ts';
import { COMPONENT_INDEX, RULE_FILES } from '../standards/rule-files.ts';

type Analysis = OutputOf<'analyze_project_for_planning'>;

const STOP_WORDS = new Set(
  'the and for with from that this into when each all are can let new use not any has its our src lib index main default'.split(
    ' ',
  ),
);

/** `Renewals` and `renewal` are one word. */
const toKeywords = (texts: string[]) =>
  new Set(
    texts
      .flatMap(splitWords)
      .filter((word) => word.length > 2 && !STOP_WORDS.has(word))
      .map((word) => word.replace(/ies$/, 'y').replace(/(?<!s)s$/, '')),
  );

function findReferenceFiles(
  repository: Repository,
  sources: Map<string, ParsedSource>,
  descriptions: string[],
): Analysis['reference_components'] {
  const wanted = toKeywords(descriptions);
  const ranked = repository
    .listPaths(
      (file) => getLanguage(file) && !/^(SQL|S?CSS|Less)$/.test(getLanguage(file) ?? '') && !isTestOrFixture(file),
    )
    .map((file) => {
      const keywords = toKeywords([
        file.replace(/\.\w+$/, ''),
        ...(sources.get(file)?.exports ?? []).map(({ name }) => name),
      ]);
      return { file, shared: [...keywords].filter((word) => wanted.has(word)).length };
    })
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared);
  const [primary = null, ...secondary] = ranked.slice(0, 5).map(({ file }) => file);
  return { primary, secondary };
}

function describePatterns(
  repository: Repository,
  sources: Map<string, ParsedSource>,
  facts: RepositoryFacts,
): string[] {
  const all = [...sources.values()];
  const countFilesWith = (construct: string) => all.filter(({ constructCounts }) => constructCounts[construct]).length;
  const total = (construct: string) => sum(all.map(({ constructCounts }) => constructCounts[construct] ?? 0));
  const exported = all.flatMap(({ exports }) => exports).filter(({ origin }) => !origin);
  const defaults = exported.filter(({ name }) => name === 'default').length;
  const catches = all.flatMap(({ styleCases }) => styleCases).filter(({ rule }) => rule === 'empty_catch');
  const tests = repository.listPaths(isTestFile);
  const inTestFolders = tests.filter((file) => isTestOrFixture(`${posix.dirname(file)}/`)).length;
  const formatCounts = (names: string[]) =>
    countOccurrences(names)
      .map(([name, count]) => `${count} with ${name}`)
      .join(', ');
  const sentences: [count: number, sentence: string][] = [
    [countFilesWith('import'), `ES imports are used in ${pluralize(countFilesWith('import'), 'file')}.`],
    [countFilesWith('require'), `CommonJS require is used in ${pluralize(countFilesWith('require'), 'file')}.`],
    [
      exported.length,
      `Modules have ${pluralize(exported.length - defaults, 'named export')} and ${pluralize(defaults, 'default export')}.`,
    ],
    [total('async'), `The code has ${pluralize(total('async'), 'async function')}.`],
    [total('class'), `The code has ${pluralize(total('class'), 'class declaration')}.`],
    [
      catches.length,
      `Errors are caught in ${pluralize(catches.length, 'place')}, ${catches.filter(({ isFollowed }) => !isFollowed).length} of them empty.`,
    ],
    [facts.components.length, `The interface has ${pluralize(facts.components.length, 'function component')}.`],
    [
      facts.endpoints.length,
      `Endpoints are declared in code: ${formatCounts(facts.endpoints.map(({ framework }) => framework))}.`,
    ],
    [facts.schemas.length, `Schemas are declared in code: ${formatCounts(facts.schemas.map(({ orm }) => orm))}.`],
    [
      tests.length,
      `Of ${pluralize(tests.length, 'test file')}, ${tests.length - inTestFolders} lie beside the source and ${inTestFolders} in folders for tests.`,
    ],
  ];
  return sentences.filter(([count]) => count > 0).map(([, sentence]) => sentence);
}

const CI_FILE =
  /^(\.github\/workflows\/|\.circleci\/|\.buildkite\/|\.ci\/|\.woodpecker|(\.gitlab-ci|\.travis|\.drone|azure-pipelines|bitbucket-pipelines)\.ya?ml$|Jenkinsfile$)/;

function describeOrganization({ packages, layout }: RepositoryFacts): string {
  if (packages.filter(({ path }) => path !== '.').length > 1) return `monorepo of ${packages.length} packages`;
  const sources = layout.find(({ path }) => ['src', 'lib', 'app'].includes(path));
  return sources
    ? `one package, with its source in ${sources.path}/`
    : layout.length > 0
      ? 'top-level folders'
      : 'flat';
}

export async function analyzeProject(
  project: ProjectDirectory,
  feature?: string,
  context?: unknown,
): Promise<Analysis> {
  const repository = new Repository(project);
  const facts = await collectFacts(repository);
  const [sources, findTechnologies] = [await repository.memoize(readSources), await repository.memoize(detectStack)];
  const joinNames = (role: TechnologyRole) =>
    findTechnologies(role)
      .map(({ name }) => name)
      .join(', ');
  // Built-in test runners are not dependencies, so look at what the tests import.
  const detectTestRunner = async () =>
    countOccurrences((await listTests(repository)).map(({ framework }) => framework))[0]?.[0] ?? 'unknown';

  const docs = findFoundationDocs(project);
  const standards = [...Object.values(RULE_FILES), COMPONENT_INDEX].sort();
  const missingStandards = standards.filter((name) => !project.stat(project.matchCase(`${STANDARDS_FOLDER}/${name}`)));
  const gaps: [isOpen: unknown, sentence: string][] = [
    [docs.missing.length, `Foundation docs are missing: ${docs.missing.join(', ')}.`],
    [missingStandards.length, `Standards are missing: ${missingStandards.join(', ')}.`],
    [
      repository.listPaths((file) => isTestOrFixture(file) && getLanguage(file)).length === 0,
      'The project has no tests.',
    ],
    [repository.listPaths((file) => CI_FILE.test(file)).length === 0, 'The project has no CI configuration.'],
    [facts.warnings.length, `The facts leave out ${pluralize(facts.warnings.length, 'file')} that gave a warning.`],
  ];
  const { description, goal, requirements } = asObject(context);
  return {
    foundation_docs: docs,
    coding_standards: {
      available: standards.filter((name) => !missingStandards.includes(name)),
      missing: missingStandards,
    },
    reference_components: findReferenceFiles(
      repository,
      sources,
      [feature, description, goal, requirements].flatMap(asTexts),
    ),
    key_patterns_identified: describePatterns(repository, sources, facts),
    technology_stack: {
      language: Object.keys(facts.languages)[0] ?? 'unknown',
      framework: joinNames('framework') || 'unknown',
      database: joinNames('database') || 'unknown',
      testing: joinNames('testing') || (await detectTestRunner()),
      build: joinNames('build') || 'unknown',
    },
    project_structure: {
      main_directories: facts.layout.map(({ path }) => path),
      file_counts: Object.fromEntries(facts.layout.map(({ path, files }) => [path, files])),
      organization_pattern: describeOrganization(facts),
    },
    gaps_and_risks: gaps.filter(([isOpen]) => isOpen).map(([, sentence]) => sentence),
    facts,
  };
}
