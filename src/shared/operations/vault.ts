export const vaultContracts = [] as const;
