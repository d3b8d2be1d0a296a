// The store without the engine, for commands such as `tarmac today` that only read it.
export { ConfiguredStore } from './configured.ts';
