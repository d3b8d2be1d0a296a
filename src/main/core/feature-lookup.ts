import type { Contract } from '../../shared/contracts/contract.ts';
import type { Feature } from '../../shared/operations/index.ts';

const isAmong = (contracts: readonly Contract[], name: string) => contracts.some((contract) => contract.name === name);

/** Building every contract's schemas takes longer than most calls, so the features in daily use are tried first. */
export async function findFeature(name: string): Promise<Feature | undefined> {
  if (isAmong((await import('../../shared/operations/briefs.ts')).briefContracts, name)) return 'briefs';
  // Each brief asks what is wrong with the store.
  if (isAmong((await import('../../shared/operations/recovery.ts')).recoveryContracts, name)) return 'recovery';
  if (isAmong((await import('../../shared/operations/vault.ts')).vaultContracts, name)) return 'vault';
  return (await import('../../shared/operations/index.ts')).featureOf(name);
}
