import type { YamlPath } from '../syntax/yaml.ts';

export interface Finding {
  level: 'error' | 'warning';
  path: YamlPath;
  message: string;
}

export const error = (path: YamlPath, message: string): Finding => ({ level: 'error', path, message });
export const warning = (path: YamlPath, message: string): Finding => ({ level: 'warning', path, message });
