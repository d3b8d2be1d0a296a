// Packages and Node modules that are slow to load and that few calls need. All else is loaded with its feature: see core/features.ts.
export const loadAjv = () => import('ajv');
export const loadAjv2020 = () => import('ajv/dist/2020.js');
export const loadChokidar = () => import('chokidar');
export const loadCroner = () => import('croner');
export const loadGraphileWorker = () => import('graphile-worker');
export const loadLogUpdate = () => import('log-update');
export const loadLruCache = () => import('lru-cache');
export const loadOxcParser = () => import('oxc-parser');
export const loadPg = () => import('pg');
export const loadReadline = () => import('node:readline/promises');
export const loadWorkerThreads = () => import('node:worker_threads');
