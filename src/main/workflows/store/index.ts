// The store without the engine, for commands such as `tarmac today` that only read it.
export { ConfiguredStore } from './configured.ts';
export { SET_ASIDE_ADVICE } from './damage.ts';
export { getLocalStorePath, isLocalStore } from './local/paths.ts';
export { readStoreSetting } from './open.ts';
