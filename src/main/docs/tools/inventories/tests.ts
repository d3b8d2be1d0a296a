import path, { posix } from 'node:path';
import { sum } from '../../../../shared/collections.ts';
import { isChosen } from '../../../../shared/operations/docs/define-contract.ts';
import { testInventory } from '../../../../shared/operations/docs/inventories.ts';
import { byCodePoint, uniqueSorted } from '../../data/sorting.ts';
import { isModule } from '../../formats/file-types.ts';
import { MAX_WRITTEN_FILE_BYTES } from '../../project/project-directory.ts';
import { describeReadError, describeTooLarge } from '../../repository/file-set.ts';
import { createResolver } from '../../repository/import-resolver.ts';
import type { Repository } from '../../repository/repository.ts';
import { listTests } from '../../repository/tests.ts';
import { defineInventoryTool, percent } from './define-inventory.ts';
import { categorizeFile } from './files.ts';

/** `loans` for `loans.ts`, `loans.test.ts`, `test_loans.py` and `loans_test.py`. */
const getTestedName = (file: string) => posix.parse(file).name.replace(/\.(test|spec)(\..*)?$|_test$|^test_/, '');

function parseLcov(lcov: string, root: string) {
  return lcov.split(/^end_of_record/m).flatMap((record) => {
    const readField = (key: string) => new RegExp(`^${key}:(.*)`, 'm').exec(record)?.[1];
    const file = readField('SF');
    if (!file) return [];
    // The totals are optional.
    const count = (lines: RegExp) => record.match(lines)?.length ?? 0;
    return {
      file_path: path.relative(root, path.resolve(root, file)).replaceAll(path.sep, '/'),
      lines_found: Number(readField('LF')) || count(/^(?=DA:\d+,\d)/gm),
      lines_hit: Number(readField('LH')) || count(/^(?=DA:\d+,0*[1-9])/gm),
    };
  });
}

function readCoverage(repository: Repository) {
  const { project } = repository;
  const file = ['coverage/lcov.info', 'lcov.info'].find((candidate) => project.stat(candidate)?.isFile());
  if (!file) return null;
  if (Number(project.stat(file)?.size) > MAX_WRITTEN_FILE_BYTES) {
    repository.warn(file, describeTooLarge(MAX_WRITTEN_FILE_BYTES));
    return null;
  }
  try {
    const files = parseLcov(new TextDecoder().decode(project.read(file)), project.root);
    const [lines_found, lines_hit] = [
      sum(files.map((record) => record.lines_found)),
      sum(files.map((record) => record.lines_hit)),
    ];
    files.sort((a, b) => byCodePoint(a.file_path, b.file_path));
    if (lines_found > 0) return { file, lines_found, lines_hit, percent: percent(lines_hit, lines_found, 2), files };
    repository.warn(file, 'holds no line coverage');
  } catch (error) {
    repository.warn(file, describeReadError(error));
  }
  return null;
}

export const testInventoryTool = defineInventoryTool(testInventory, 'tests', async (input, repository) => {
  const [tests, resolver] = [await listTests(repository), repository.memoize(createResolver)];
  const imported = new Set(
    tests.flatMap(({ file, imports }) => imports.map((specifier) => resolver.resolveFile(file, specifier))),
  );
  const testedNames = new Set(tests.map(({ file }) => getTestedName(file)));
  const untested_files = repository
    .listPaths((file) => isModule(file) && ['source', 'core'].includes(categorizeFile(repository, file)))
    .filter((file) => !imported.has(file) && !testedNames.has(posix.parse(file).name));
  const test_files = tests
    .filter(({ framework }) => isChosen(input.frameworks, framework))
    .map(({ file, framework }) => ({ file_path: file, framework }));
  const frameworks = uniqueSorted(test_files.map(({ framework }) => framework)).filter((name) => name !== 'unknown');
  const coverage_data = input.include_coverage ? readCoverage(repository) : null;
  const metrics = {
    total_test_files: test_files.length,
    frameworks_detected: frameworks,
    untested_files_count: untested_files.length,
    coverage_available: coverage_data !== null,
    overall_coverage: coverage_data?.percent ?? null,
  };
  return { metrics, frameworks, test_files, untested_files, coverage_data };
});
