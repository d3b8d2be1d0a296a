// What a new vault has, unless its owner says otherwise.
export const STARTER_AREAS = ['Career', 'Health', 'Home', 'Finance', 'Learning'];
export const STARTER_CONTEXTS = ['@laptop', '@phone', '@home', '@errands'];
