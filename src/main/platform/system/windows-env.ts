// What a child's environment needs on Windows. On other systems these change nothing.
import { IS_WINDOWS } from './os.ts';

type Variables<Value> = Record<string, Value>;

/** Windows spells it `Path`. `process.env` finds a name in any case, but a copy of it does not. */
export const withUpperCasePath = <Value>(env: Variables<Value>): Variables<Value> =>
  IS_WINDOWS
    ? Object.fromEntries(Object.entries(env).map(([name, value]) => [/^path$/i.test(name) ? 'PATH' : name, value]))
    : env;

/** The variables to lay over `env` so that git takes paths of over 260 characters, as a worktree's soon are. */
export function gitLongPaths(env: Variables<string | undefined>): Variables<string> {
  if (!IS_WINDOWS) return {};
  const index = Number(env.GIT_CONFIG_COUNT) || 0;
  return {
    GIT_CONFIG_COUNT: String(index + 1),
    [`GIT_CONFIG_KEY_${index}`]: 'core.longpaths',
    [`GIT_CONFIG_VALUE_${index}`]: 'true',
  };
}

/** npm's batch files start a bare `node`, which `cmd.exe` would look for in the working folder first. */
export const NO_CWD_SEARCH: Variables<string> = IS_WINDOWS ? { NoDefaultCurrentDirectoryInExePath: '1' } : {};
