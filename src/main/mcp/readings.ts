// Resources and prompts. Both are made of tool calls, so they follow a server's toolsets and pass through its bridge.
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  type CallToolResult,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import type { Contract } from '../../shared/contracts/contract.ts';
import { findContract, type InputOf, type OperationName, type OutputOf } from '../../shared/operations/index.ts';

interface Tools {
  offers(contract: Contract): boolean;
  call(name: string, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>;
}

/** The tools as one request sees them. A failure is thrown as the protocol's error. */
export interface Desk {
  has(name: OperationName): boolean;
  text<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<string>;
  json<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>>;
}

/** What the protocol prescribes for a resource that cannot be found. */
export const RESOURCE_NOT_FOUND = -32002;

function deskOf({ offers, call }: Tools, signal: AbortSignal, failure: number): Desk {
  const has: Desk['has'] = (name) => {
    const contract = findContract(name);
    return contract !== undefined && offers(contract);
  };
  const text: Desk['text'] = async (name, input) => {
    if (!has(name)) throw new McpError(failure, 'That is left out by the --toolsets option of this server');
    const { content, isError } = await call(name, input, signal);
    const answer = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    if (isError) throw new McpError(failure, JSON.parse(answer).error);
    return answer;
  };
  return { has, text, json: async (name, input) => JSON.parse(await text(name, input)) };
}

/** Call this before the server connects. */
export function offerReadings(server: Server, tools: Tools): void {
  const [resources, prompts] = [() => import('./resources.ts'), () => import('./prompts.ts')];
  const desk = (signal: AbortSignal, failure: number = ErrorCode.InternalError) => deskOf(tools, signal, failure);

  server.registerCapabilities({ resources: {}, prompts: {} });
  server.setRequestHandler(ListResourcesRequestSchema, async ({ params }, { signal }) =>
    (await resources()).listResources(desk(signal), params?.cursor),
  );
  server.setRequestHandler(ListResourceTemplatesRequestSchema, async (_, { signal }) =>
    (await resources()).listTemplates(desk(signal)),
  );
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params }, { signal }) =>
    (await resources()).readResource(desk(signal, RESOURCE_NOT_FOUND), params.uri),
  );
  server.setRequestHandler(ListPromptsRequestSchema, async (_, { signal }) =>
    (await prompts()).listPrompts(desk(signal)),
  );
  server.setRequestHandler(GetPromptRequestSchema, async ({ params }, { signal }) =>
    (await prompts()).getPrompt(desk(signal), params.name),
  );
}
