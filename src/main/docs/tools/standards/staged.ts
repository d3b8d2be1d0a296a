import { randomUUID } from 'node:crypto';
import { TarmacError } from '../../../../shared/errors.ts';
import { MAX_FILE_BYTES } from '../../project/project-directory.ts';
import { describeTooLarge } from '../../repository/file-set.ts';
import type { Repository } from '../../repository/repository.ts';
import type { ProjectContext } from '../runtime/define-tool.ts';
import { readGitOutput } from '../runtime/git.ts';

/** The staged text of each staged file that `matches` accepts. */
export async function readStagedFiles(
  context: ProjectContext,
  repository: Repository,
  matches: (file: string) => boolean,
) {
  const isRepository = (await readGitOutput(context, ['rev-parse', '--is-inside-work-tree']))?.trim() === 'true';
  if (!isRepository) {
    const problem = 'files is required, since project_path is not in a git repository';
    throw new TarmacError('invalid_input', problem, 'Name the files to check.');
  }
  const git = async (args: string[], input?: string) => {
    const output = await readGitOutput(context, args, input);
    if (output === undefined) throw new TarmacError('io_error', `git ${args[0]} could not read what is staged`);
    return output;
  };
  const raw = await git(['diff', '--cached', '--raw', '-z', '--no-abbrev', '--no-renames', '--relative']);
  // The modes of regular files begin 100. A deleted file has none, and a link another.
  const staged = [...raw.matchAll(/:\d+ (\d+) \w+ (\w+) \w+\0([^\0]+)\0/g)]
    .map(([, mode = '', id = '', file = '']) => ({ mode, id, file }))
    .filter(({ mode, file }) => mode.startsWith('100') && matches(file));
  const toIdLines = (blobs: typeof staged) => blobs.map(({ id }) => `${id}\n`).join('');

  const sizes = (await git(['cat-file', '--batch-check=%(objectsize)'], toIdLines(staged))).split('\n');
  const wanted = staged.filter(({ file }, index) => {
    const isHuge = Number(sizes[index]) > MAX_FILE_BYTES;
    if (isHuge) repository.warn(file, describeTooLarge());
    return !isHuge;
  });
  const boundary = randomUUID();
  const texts = (await git(['cat-file', `--batch=${boundary}`], toIdLines(wanted))).split(`${boundary}\n`).slice(1);
  return new Map(wanted.map(({ file }, index) => [file, texts[index] ?? '']));
}
