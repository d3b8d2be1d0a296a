import type { Severity } from './severity.ts';

export interface Violation {
  type: string;
  severity: Severity;
  file_path: string;
  line_number: number;
  message: string;
  actual_value: string;
  fix_suggestion: string | null;
}
