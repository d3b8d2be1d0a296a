import type { Source } from '../parsers/source.ts';
import { isForTests, isModule, isStyled } from './kinds.ts';
import type { Repository } from './repository.ts';

/** What each file of code says, tests apart, by path. */
export const sourcesOf = (repository: Repository): Promise<Map<string, Source>> =>
  repository.read(
    'source',
    repository.paths((file) => (isModule(file) || isStyled(file)) && !isForTests(file)),
  );

/** One kind of finding from every file, each with its file. */
export const gather = <Reading, Found extends object>(
  readings: Map<string, Reading>,
  pick: (reading: Reading) => Found[],
): (Found & { file: string })[] =>
  [...readings].flatMap(([file, reading]) => pick(reading).map((found) => ({ ...found, file })));
