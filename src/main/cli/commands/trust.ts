import { CLI_CALLER, resolvePathArgument, withCore } from '../client/core.ts';

export const trust = (dir: string) =>
  withCore(async (core) => {
    const { folder } = await core.call('trust_folder', { folder: resolvePathArgument(core, dir) }, CLI_CALLER);
    console.log(
      `Trusted ${folder}. Its own workflows, commands, scripts and settings now count in the app and over MCP.`,
    );
  });
