import { isModule, isScriptOrCss, isTestOrFixture } from '../formats/file-types.ts';
import type { ParsedSource } from '../parsers/model/parsed-source.ts';
import type { Repository } from './repository.ts';

/** The parsed form of each file of code except tests, by path. */
export const readSources = (repository: Repository): Promise<Map<string, ParsedSource>> =>
  repository.parseInChildren(
    'source',
    repository.listPaths((file) => (isModule(file) || isScriptOrCss(file)) && !isTestOrFixture(file)),
  );

/** Collects the items that `pick` returns for each file, and adds a `file` field to each. */
export const flattenWithFile = <Reading, Found extends object>(
  byFile: Map<string, Reading>,
  pick: (output: Reading) => Found[],
): (Found & { file: string })[] =>
  [...byFile].flatMap(([file, reading]) => pick(reading).map((found) => ({ ...found, file })));
