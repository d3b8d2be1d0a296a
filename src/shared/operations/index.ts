import type { z } from 'zod';
import type { Contract } from '../contracts/contract.ts';
import { agentContracts } from './agents.ts';
import { briefContracts } from './briefs.ts';
import { delegationContracts } from './delegation.ts';
import { docsContracts } from './docs.ts';
import { checkSetup } from './doctor.ts';
import { inspectionContracts } from './inspection.ts';
import { landingContracts } from './landing.ts';
import { requestApproval } from './questions.ts';
import { recoveryContracts } from './recovery.ts';
import { runContracts } from './runs.ts';
import { listSchedules } from './schedules.ts';
import { settingsContracts } from './settings.ts';
import { vaultContracts } from './vault.ts';

const contractsByFeature = {
  vault: vaultContracts,
  runs: runContracts,
  questions: [requestApproval],
  inspection: inspectionContracts,
  schedules: [listSchedules],
  delegation: [...delegationContracts, ...landingContracts],
  briefs: briefContracts,
  docs: docsContracts,
  agents: agentContracts,
  doctor: [checkSetup],
  recovery: recoveryContracts,
  settings: settingsContracts,
};

export type Feature = keyof typeof contractsByFeature;

type AnyContract = (typeof contractsByFeature)[Feature][number];
type Named<Name> = Extract<AnyContract, { name: Name }>;

export type OperationName = AnyContract['name'];
export type InputOf<Name extends OperationName> = z.input<Named<Name>['input']>;
export type OutputOf<Name extends OperationName> = z.output<Named<Name>['output']>;

/** Calls an operation by its name, and throws its failure. */
export type Ask = <Name extends OperationName>(name: Name, input: InputOf<Name>) => Promise<OutputOf<Name>>;

export const contracts: readonly Contract[] = Object.values(contractsByFeature).flat();

const byName = new Map(contracts.map((contract) => [contract.name, contract]));

export const findContract = (name: string): Contract | undefined => byName.get(name);

const features = new Map(
  Object.entries(contractsByFeature).flatMap(([feature, own]) =>
    own.map(({ name }): [string, Feature] => [name, feature as Feature]),
  ),
);

export const featureOf = (name: string): Feature | undefined => features.get(name);
