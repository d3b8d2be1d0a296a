import type { z } from 'zod';
import { agentContracts } from './agents.ts';
import { briefContracts } from './briefs.ts';
import type { Contract } from './contract.ts';
import { delegationContracts } from './delegation.ts';
import { docsContracts } from './docs.ts';
import { landingContracts } from './landing.ts';
import { runContracts } from './runs.ts';
import { vaultContracts } from './vault.ts';

const contractsByFeature = {
  vault: vaultContracts,
  runs: runContracts,
  delegation: [...delegationContracts, ...landingContracts],
  briefs: briefContracts,
  docs: docsContracts,
  agents: agentContracts,
};

export type Feature = keyof typeof contractsByFeature;

type AnyContract = (typeof contractsByFeature)[Feature][number];
type Named<Name> = Extract<AnyContract, { name: Name }>;

export type OperationName = AnyContract['name'];
export type InputOf<Name extends OperationName> = z.input<Named<Name>['input']>;
export type OutputOf<Name extends OperationName> = z.output<Named<Name>['output']>;

export const contracts: readonly Contract[] = Object.values(contractsByFeature).flat();

const byName = new Map(contracts.map((contract) => [contract.name, contract]));

export const contractNamed = (name: string): Contract | undefined => byName.get(name);

const features = new Map(
  Object.entries(contractsByFeature).flatMap(([feature, own]) =>
    own.map(({ name }): [string, Feature] => [name, feature as Feature]),
  ),
);

export const featureOf = (name: string): Feature | undefined => features.get(name);
