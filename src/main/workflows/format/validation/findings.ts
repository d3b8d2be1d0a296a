import type { YamlPath } from '../syntax/yaml.ts';

export interface WorkflowFinding {
  level: 'error' | 'warning';
  path: YamlPath;
  message: string;
}

export const error = (path: YamlPath, message: string): WorkflowFinding => ({ level: 'error', path, message });
export const warning = (path: YamlPath, message: string): WorkflowFinding => ({ level: 'warning', path, message });
