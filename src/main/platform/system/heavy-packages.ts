// Packages that are slow to load and that few calls need. All else is loaded with its feature: see core/features.ts.
export const loadAjv = () => import('ajv');
export const loadAjv2020 = () => import('ajv/dist/2020.js');
export const loadChokidar = () => import('chokidar');
export const loadCroner = () => import('croner');
export const loadGraphileWorker = () => import('graphile-worker');
export const loadLogUpdate = () => import('log-update');
export const loadOxcParser = () => import('oxc-parser');
export const loadPg = () => import('pg');
