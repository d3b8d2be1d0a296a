import type { z } from 'zod';
import type { Contract } from '../contracts/contract.ts';
import { agentContracts } from './agents.ts';
import { briefContracts, todayContracts } from './briefs.ts';
import { delegationContracts } from './delegation.ts';
import { docsContracts } from './docs.ts';
import { doctorContracts } from './doctor.ts';
import { inspectionContracts } from './inspection.ts';
import { landingContracts } from './landing.ts';
import { questionContracts } from './questions.ts';
import { recoveryContracts } from './recovery.ts';
import { runContracts } from './runs.ts';
import { scheduleContracts } from './schedules.ts';
import { settingsContracts } from './settings.ts';
import { terminalContracts } from './terminal.ts';
import { vaultContracts } from './vault.ts';

/** The operations of a group are implemented and loaded together. See src/main/core/features.ts. */
const CONTRACT_GROUPS = {
  vault: vaultContracts,
  runs: runContracts,
  terminal: terminalContracts,
  questions: questionContracts,
  inspection: inspectionContracts,
  schedules: scheduleContracts,
  delegation: delegationContracts,
  landing: landingContracts,
  today: todayContracts,
  briefs: briefContracts,
  docs: docsContracts,
  agents: agentContracts,
  doctor: doctorContracts,
  recovery: recoveryContracts,
  settings: settingsContracts,
};

export type ContractGroups = typeof CONTRACT_GROUPS;
export type GroupName = keyof ContractGroups;

type AnyContract = ContractGroups[GroupName][number];
type ContractByName<Name> = Extract<AnyContract, { name: Name }>;

export type OperationName = AnyContract['name'];
export type InputOf<Name extends OperationName> = z.input<ContractByName<Name>['input']>;
/** The input once it is checked and its defaults are filled in. */
export type ParsedInputOf<Name extends OperationName> = z.output<ContractByName<Name>['input']>;
export type OutputOf<Name extends OperationName> = z.output<ContractByName<Name>['output']>;

/** Calls an operation by its name, and throws its failure. */
export type Ask = <Name extends OperationName>(name: Name, input: InputOf<Name>) => Promise<OutputOf<Name>>;

export const contracts: readonly Contract[] = Object.values(CONTRACT_GROUPS).flat();

/** Those that the manual shows, and that later releases must keep. */
export const publicContracts = contracts.filter(({ internal }) => !internal);

const byName = new Map(
  Object.entries(CONTRACT_GROUPS).flatMap(([group, members]) =>
    members.map((contract: Contract) => [contract.name, { contract, group: group as GroupName }] as const),
  ),
);

export const findContract = (name: string): Contract | undefined => byName.get(name)?.contract;

export const findGroup = (name: string): GroupName | undefined => byName.get(name)?.group;
