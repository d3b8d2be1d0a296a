export const agentContracts = [] as const;
