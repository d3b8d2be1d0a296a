// The limits that hold at every door.
const MB = 2 ** 20;

const padded = (bytes) => (user) => user.call('list_areas', { padding: 'x'.repeat(bytes) });

export default [
  { name: 'doors: an MCP message of 16 MB', below: padded(15 * MB), past: padded(17 * MB), refusal: /16 MB/ },
];
