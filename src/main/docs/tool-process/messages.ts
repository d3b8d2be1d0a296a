import type { Outcome } from '../../../shared/contracts/contract.ts';
import type { DocsToolName } from '../../../shared/operations/docs.ts';
import type { Environment } from '../../platform/system/home.ts';

export interface ToolRequest {
  id: number;
  name: DocsToolName;
  /** Already checked against the contract. */
  input: unknown;
  env: Environment;
  now: Date;
}

export interface ToolReply {
  id: number;
  outcome: Outcome;
}
