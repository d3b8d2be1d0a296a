import { DETAIL_RULES } from './detail.ts';
import { STRUCTURE_RULES } from './structure.ts';
import { WORDING_RULES } from './wording.ts';

export const PLAN_RULES = { ...STRUCTURE_RULES, ...WORDING_RULES, ...DETAIL_RULES };
