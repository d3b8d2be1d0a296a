import path, { posix } from 'node:path';
import { sum } from '../../../shared/collections.ts';
import { testInventory } from '../../../shared/operations/docs/inventories.ts';
import { isChosen } from '../../../shared/operations/docs/tool.ts';
import { byCodePoint, sortedSet } from '../lists.ts';
import { LARGEST_WRITTEN_FILE } from '../project.ts';
import { tooLarge, unreadable } from '../repository/file-set.ts';
import { isModule } from '../repository/kinds.ts';
import type { Repository } from '../repository/repository.ts';
import { resolverOf } from '../repository/resolver.ts';
import { testsOf } from '../repository/tests.ts';
import { categoryOf } from './files.ts';
import { inventory, percent } from './inventory.ts';

/** `loans` for `loans.ts`, `loans.test.ts`, `test_loans.py` and `loans_test.py`. */
const stemOf = (file: string) => posix.parse(file).name.replace(/\.(test|spec)(\..*)?$|_test$|^test_/, '');

function recordsOf(lcov: string, root: string) {
  return lcov.split(/^end_of_record/m).flatMap((record) => {
    const stated = (key: string) => new RegExp(`^${key}:(.*)`, 'm').exec(record)?.[1];
    const file = stated('SF');
    if (!file) return [];
    // The totals are optional.
    const count = (lines: RegExp) => record.match(lines)?.length ?? 0;
    return {
      file_path: path.relative(root, path.resolve(root, file)).replaceAll(path.sep, '/'),
      lines_found: Number(stated('LF')) || count(/^(?=DA:\d+,\d)/gm),
      lines_hit: Number(stated('LH')) || count(/^(?=DA:\d+,0*[1-9])/gm),
    };
  });
}

function coverageOf(repository: Repository) {
  const { project } = repository;
  const file = ['coverage/lcov.info', 'lcov.info'].find((each) => project.stat(each)?.isFile());
  if (!file) return null;
  if (Number(project.stat(file)?.size) > LARGEST_WRITTEN_FILE) {
    repository.warn(file, tooLarge(LARGEST_WRITTEN_FILE));
    return null;
  }
  try {
    const files = recordsOf(new TextDecoder().decode(project.read(file)), project.root);
    const [lines_found, lines_hit] = [
      sum(files.map((each) => each.lines_found)),
      sum(files.map((each) => each.lines_hit)),
    ];
    files.sort((a, b) => byCodePoint(a.file_path, b.file_path));
    if (lines_found > 0) return { file, lines_found, lines_hit, percent: percent(lines_hit, lines_found, 2), files };
    repository.warn(file, 'holds no line coverage');
  } catch (error) {
    repository.warn(file, unreadable(error));
  }
  return null;
}

export const testsInventory = inventory(testInventory, 'tests', async (input, repository) => {
  const [tests, resolver] = [await testsOf(repository), repository.once(resolverOf)];
  const imported = new Set(
    tests.flatMap(({ file, imports }) => imports.map((specifier) => resolver.fileOf(file, specifier))),
  );
  const stems = new Set(tests.map(({ file }) => stemOf(file)));
  const untested_files = repository
    .paths((file) => isModule(file) && ['source', 'core'].includes(categoryOf(repository, file)))
    .filter((file) => !imported.has(file) && !stems.has(posix.parse(file).name));
  const test_files = tests
    .filter(({ framework }) => isChosen(input.frameworks, framework))
    .map(({ file, framework }) => ({ file_path: file, framework }));
  const frameworks = sortedSet(test_files.map(({ framework }) => framework)).filter((name) => name !== 'unknown');
  const coverage_data = input.include_coverage ? coverageOf(repository) : null;
  const metrics = {
    total_test_files: test_files.length,
    frameworks_detected: frameworks,
    untested_files_count: untested_files.length,
    coverage_available: coverage_data !== null,
    overall_coverage: coverage_data?.percent ?? null,
  };
  return { metrics, frameworks, test_files, untested_files, coverage_data };
});
