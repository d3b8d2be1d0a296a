import { fileURLToPath } from 'node:url';

/** For every bundle of the main process. The file says why. */
export const alias = {
  cosmiconfig: fileURLToPath(new URL('../src/main/workflows/store/postgres/no-config-files.ts', import.meta.url)),
};
