import { launch } from './desktop/index.ts';

launch();
