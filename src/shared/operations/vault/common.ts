// What the vault's contracts have in common.
import { z } from 'zod';
import type { Failure } from '../../errors.ts';
import { listOf, optionalName, projectFilter } from '../../vault/arguments.ts';
import { LIST_STATES } from '../../vault/lists.ts';

export const actionFilters = {
  include_states: listOf(z.enum(LIST_STATES)).optional().describe('Only these states; by default all four'),
  filter_project: projectFilter,
  filter_context: optionalName.describe('Only this context, such as @phone'),
};

export const reads = { toolset: 'vault', effect: 'read' } as const;
export const adds = { toolset: 'vault', effect: 'write' } as const;
export const changes = { ...adds, destructive: true } as const;

export const errorText = ({ message }: Failure): string => `Error: ${message}`;
