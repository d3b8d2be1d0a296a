// Resources and prompts get their data by calling tools, so they respect a server's toolsets and use its bridge.
import { type CallToolResult, ErrorCode, McpError } from '@modelcontextprotocol/sdk/types.js';
import type { Contract } from '../../shared/contracts/contract.ts';
import { findContract, type InputOf, type OperationName, type OutputOf } from '../../shared/operations/index.ts';

export interface ToolProvider {
  isOffered(contract: Contract): boolean;
  call(name: string, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>;
}

/** Calls tools on behalf of one request. A failure is thrown as an MCP error. */
export interface ToolCaller {
  has(name: OperationName): boolean;
  /** Calls a tool, and returns its result as text. */
  text<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<string>;
  /** Calls a tool, and parses its result. */
  json<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>>;
}

export function createToolCaller(
  { isOffered, call }: ToolProvider,
  signal: AbortSignal,
  errorCode: number = ErrorCode.InternalError,
): ToolCaller {
  const has: ToolCaller['has'] = (name) => {
    const contract = findContract(name);
    return contract !== undefined && isOffered(contract);
  };
  const text: ToolCaller['text'] = async (name, input) => {
    if (!has(name)) throw new McpError(errorCode, 'That is left out by the --toolsets option of this server');
    const { content, isError } = await call(name, input, signal);
    const answer = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    if (isError) throw new McpError(errorCode, JSON.parse(answer).error);
    return answer;
  };
  return { has, text, json: async (name, input) => JSON.parse(await text(name, input)) };
}
