/**
 * Stands in for cosmiconfig in the bundles. On being imported, Graphile Worker would run any `.graphile-workerrc.js`
 * of the current folder, which may be a repository that nobody has trusted.
 */
export const cosmiconfigSync = () => ({ search: () => null });
