/**
 * Tells the interface what to ask for again. It carries no data, so a dropped one loses nothing.
 * `clients` are those of MCP. `home` means everything: the sample has come, gone or been reset.
 */
export type ChangeTopic = 'vault' | 'runs' | 'clients' | 'home';
