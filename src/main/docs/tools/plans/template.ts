import type { PlanSection } from '../../../../shared/docs/plan.ts';
import { PLAN_RULES } from './rules/index.ts';

const guide = (purpose: string, fields: Record<string, string>) => ({ purpose, fields });

export const SECTION_GUIDES: Record<PlanSection, ReturnType<typeof guide>> = {
  '0_preparation': guide('What the project already has. create_plan fills this in from the analysis.', {
    foundation_docs: '{available, missing}: the documents to read first',
    coding_standards: '{available, missing}: the standards that the work must follow',
    reference_components: '{primary, secondary}: the files to model the work on',
    key_patterns_identified: 'A list of the habits of the code',
    technology_stack: '{language, framework, database, testing, build}',
    gaps_and_risks: 'A list of what the project lacks',
  }),
  '1_executive_summary': guide('The feature, for someone who reads nothing else.', {
    purpose: 'What is built, in a sentence',
    value_proposition: 'Who gains what',
    real_world_analogy: 'Something familiar that works the same way',
    use_case: 'One use, from start to end',
    output: 'What exists when the work is done',
  }),
  '2_risk_assessment': guide('What can go wrong. This is the one section that may voice a doubt.', {
    overall_risk: 'low, medium or high',
    complexity: 'low, medium, high or very_high',
    scope: 'How many files are new, and how many change',
    risk_factors: '{dependencies, performance, security, breaking_changes}, a sentence each',
  }),
  '3_current_state_analysis': guide('Where the work lands in the code as it is.', {
    files_to_create: 'A list of new paths',
    files_to_modify: 'A list of paths that exist, each perhaps followed by a note',
    dependencies: 'A list of the code and services that the work relies on',
    architecture_context: 'How the parts concerned fit together',
  }),
  '4_key_features': guide('What the feature does, in lists.', {
    primary_features: 'What it must do',
    secondary_features: 'What comes with that',
    edge_case_handling: 'What it does with odd input and failures',
    configuration_options: 'Its settings, with their defaults',
  }),
  '5_task_id_system': guide('The workorder, and an index of its tasks. An id is a prefix and a number, as API-001.', {
    workorder: '{id, name, feature_dir}; the id has the form WO-FEATURE-NAME-001',
    tasks: 'A list of {id, workorder_id}',
  }),
  '6_implementation_phases': guide(
    'The work in order, under the keys phase_1, phase_2 and so on. Each has these fields.',
    {
      title: 'A few words',
      purpose: 'What the phase achieves',
      complexity: 'low, medium, high or very_high',
      effort_level: 'A whole number from 1 to 5',
      tasks: 'A list of {id, description, depends_on: [id]}, or of the bare ids of tasks described in section 5',
      completion_criteria: 'How to tell that the phase is over',
    },
  ),
  '7_testing_strategy': guide('How the work is shown to be right, in lists.', {
    unit_tests: 'A behaviour each',
    integration_tests: 'Parts working together',
    end_to_end_tests: 'What a user does and sees',
    edge_cases: 'Five or more of {scenario, expected}',
  }),
  '8_success_criteria': guide('When the work is done, in lists. Three criteria or more hold a number.', {
    functional_requirements: 'What works',
    quality_requirements: 'Tests, types and docs',
    performance_requirements: 'A time or a size, and the load that it holds under',
    security_requirements: 'What nobody can do',
  }),
  '9_implementation_checklist': guide('Progress, in lists. An item such as "[x] API-001" finishes that task.', {
    pre_implementation: 'What to settle first, each item starting "[ ]"',
    phase_1: 'An item for each task of the phase; the same for each later phase',
    finalization: 'The changelog entry, the docs and the release',
  }),
};

export const PLANNING_TEMPLATE = {
  META_DOCUMENTATION: guide(
    'Which plan this is. It stands beside UNIVERSAL_PLANNING_STRUCTURE, which holds the ten sections.',
    {
      feature_name: 'The name of its folder below coderef/working',
      version: "The plan's own version, as 1.0.0",
      status: 'draft, then complete',
      generated_by: 'Who wrote it',
      generated_at: 'When, in ISO 8601',
      has_context: 'Whether context.json existed',
      has_analysis: 'Whether analysis.json existed',
    },
  ),
  UNIVERSAL_PLANNING_STRUCTURE: SECTION_GUIDES,
  QUALITY_CHECKLIST_FOR_PLANS: guide(
    'The rules of validate_implementation_plan. From 100, a critical issue costs 10, a major 5 and a minor 1. ' +
      'A plan is approved from 90, with no critical issue. The rules on wording skip text in backticks.',
    Object.fromEntries(
      Object.entries(PLAN_RULES).map(([rule, { severity, suggestion }]) => [rule, `${severity}: ${suggestion}`]),
    ),
  ),
  COMMON_MISTAKES_TO_AVOID: guide('What makes a plan hard to carry out, though it may pass.', {
    guessed_files: 'Naming files and functions without reading them. Start from the reference components.',
    large_tasks: 'A task that cannot be finished and checked by itself. Split it.',
    hidden_order: 'A task that needs another and does not say so in depends_on.',
    tests_last: 'Leaving every test to a last phase. End each phase with something that can be checked.',
    growing_scope: 'Planning what the context puts out of scope.',
  }),
  USAGE_INSTRUCTIONS: guide('The steps from a wish to an approved plan.', {
    step_1: 'Ask the user what they want, and save it with gather_context.',
    step_2: 'Call analyze_project_for_planning with the feature_name.',
    step_3: 'Call create_plan, finish its draft, and save it as coderef/working/<feature_name>/plan.json.',
    step_4: 'Call validate_implementation_plan and mend its issues, until the plan is approved.',
    step_5: 'Show the user the plan, with generate_plan_review_report if they want the review as a file.',
  }),
};
