export const PLAN_SECTIONS = [
  '0_preparation',
  '1_executive_summary',
  '2_risk_assessment',
  '3_current_state_analysis',
  '4_key_features',
  '5_task_id_system',
  '6_implementation_phases',
  '7_testing_strategy',
  '8_success_criteria',
  '9_implementation_checklist',
] as const;

export type PlanSection = (typeof PLAN_SECTIONS)[number];
