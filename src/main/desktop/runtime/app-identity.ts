import { packagePath } from '../../platform/system/package.ts';

/** The `appId` of electron-builder.yml. Systems tie notifications, badges and shortcuts to it. */
export const APP_ID = 'app.tarmac.Tarmac';

export const iconFile = (name: string): string => packagePath('resources', 'icons', `${name}.png`);
