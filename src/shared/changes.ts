/** Tells the interface what to ask for again. It carries no data, so a dropped one loses nothing. */
export type ChangeTopic = 'vault' | 'runs';
