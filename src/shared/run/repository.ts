import { z } from 'zod';

const command = z.string().refine((text) => !text.includes('\0'), 'must not hold a NUL');

const insideRepository = z
  .string()
  .refine((file) => !/^([\\/~]|[a-z]:)|(^|[\\/])(\.\.|\.git)([\\/]|$)|^[.\\/\s]*$|\0/i.test(file), {
    error: 'must be a path inside the repository, and not in .git',
  });

/** What the config's `repositories` says of worktrees and checks. */
export const repositorySettingsSchema = z.object({
  setup: command.optional().describe('Bash that is run in each new worktree, before the first node'),
  check: command.optional().describe('Bash that tests the work. Nodes get it as $CHECK_COMMAND'),
  copyFiles: z
    .array(insideRepository)
    .optional()
    .describe('Files and folders to copy into each new worktree. `*` and `**` match files that git does not track'),
});

export type RepositorySettings = z.infer<typeof repositorySettingsSchema>;
