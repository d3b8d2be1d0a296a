import { randomUUID } from 'node:crypto';
import { TarmacError } from '../../../shared/errors.ts';
import { gitOutput } from '../git.ts';
import { LARGEST_FILE } from '../project.ts';
import { tooLarge } from '../repository/file-set.ts';
import type { Repository } from '../repository/repository.ts';
import type { Visit } from '../tool.ts';

/** The text, as staged, of each staged file that `fits`. */
export async function stagedTexts(visit: Visit, repository: Repository, fits: (file: string) => boolean) {
  const isRepository = (await gitOutput(visit, ['rev-parse', '--is-inside-work-tree']))?.trim() === 'true';
  if (!isRepository) {
    const problem = 'files is required, since project_path is not in a git repository';
    throw new TarmacError('invalid_input', problem, 'Name the files to check.');
  }
  const ask = async (args: string[], input?: string) => {
    const output = await gitOutput(visit, args, input);
    if (output === undefined) throw new TarmacError('io_error', `git ${args[0]} could not read what is staged`);
    return output;
  };
  const raw = await ask(['diff', '--cached', '--raw', '-z', '--no-abbrev', '--no-renames', '--relative']);
  // The modes of regular files begin 100. A deleted file has none, and a link another.
  const staged = [...raw.matchAll(/:\d+ (\d+) \w+ (\w+) \w+\0([^\0]+)\0/g)]
    .map(([, mode = '', id = '', file = '']) => ({ mode, id, file }))
    .filter(({ mode, file }) => mode.startsWith('100') && fits(file));
  const idsOf = (blobs: typeof staged) => blobs.map(({ id }) => `${id}\n`).join('');

  const sizes = (await ask(['cat-file', '--batch-check=%(objectsize)'], idsOf(staged))).split('\n');
  const wanted = staged.filter(({ file }, index) => {
    const isHuge = Number(sizes[index]) > LARGEST_FILE;
    if (isHuge) repository.warn(file, tooLarge());
    return !isHuge;
  });
  const boundary = randomUUID();
  const texts = (await ask(['cat-file', `--batch=${boundary}`], idsOf(wanted))).split(`${boundary}\n`).slice(1);
  return new Map(wanted.map(({ file }, index) => [file, texts[index] ?? '']));
}
