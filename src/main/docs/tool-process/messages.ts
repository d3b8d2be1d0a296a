import type { Outcome } from '../../../shared/contracts/contract.ts';
import type { Environment } from '../../platform/system/home.ts';
import type { Caller } from '../../registry/index.ts';

export interface ToolRequest {
  id: number;
  name: string;
  /** Already checked against the contract. */
  input: unknown;
  caller: Caller;
  env: Environment;
  now: Date;
}

export interface ToolReply {
  id: number;
  outcome: Outcome;
}
