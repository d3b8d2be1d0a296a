import path from 'node:path';
import type { z } from 'zod';
import type { Contract } from '../../../../shared/contracts/contract.ts';
import { TarmacError } from '../../../../shared/errors.ts';
import { digest } from '../../../platform/files/digest.ts';
import { withLock } from '../../../platform/files/lock.ts';
import type { Clock } from '../../../platform/system/clock.ts';
import type { Home } from '../../../platform/system/home.ts';
import { type Operation, toFailure } from '../../../registry/index.ts';
import { ProjectDirectory, shortenForMessage } from '../../project/project-directory.ts';

export interface DocsDependencies {
  home: Home;
  clock: Clock;
}

export interface ProjectContext {
  project: ProjectDirectory;
  home: Home;
  now: Date;
  /** Runs `work` while no other Tarmac process writes to the project. */
  withWriteLock<T>(work: () => T | Promise<T>): Promise<T>;
}

/** The implementation of the contract called `Name`. */
export type DocsTool<Name extends string> = Operation<Name, DocsDependencies>;

type Result<Output extends z.ZodType> = z.output<Output> | Promise<z.output<Output>>;

export const defineTool = <Name extends string, Input extends z.ZodObject, Output extends z.ZodType>(
  contract: Contract<Name, Input, Output>,
  run: (input: z.output<Input>, dependencies: DocsDependencies) => Result<Output>,
): DocsTool<Name> => ({ contract, run });

/** Node's error messages hold absolute paths of any length. */
function shortenErrorPaths(error: unknown, root: string): unknown {
  if (error instanceof TarmacError) return error;
  const { code, message } = toFailure(error);
  return new TarmacError(code, shortenForMessage(message.replaceAll(root + path.sep, '')));
}

/** Implements a tool that works in its `project_path`. */
export function defineProjectTool<
  Name extends string,
  Input extends z.ZodObject<{ project_path: z.ZodString }>,
  Output extends z.ZodType,
>(
  contract: Contract<Name, Input, Output>,
  run: (input: z.output<Input>, context: ProjectContext) => Result<Output>,
): DocsTool<Name> {
  return defineTool(contract, async (input, { home, clock }) => {
    try {
      const project = new ProjectDirectory(input.project_path);
      const withWriteLock = <T>(work: () => T | Promise<T>) =>
        withLock(home.path('locks', `docs-${digest(project.root)}`), work);
      return await run(input, { project, home, now: clock.now(), withWriteLock });
    } catch (error) {
      throw shortenErrorPaths(error, input.project_path);
    }
  });
}
