import { z } from 'zod';
import type { RepositoryFacts } from '../../docs/facts.ts';
import { PLAN_SECTIONS } from '../../docs/plan.ts';
import { SEVERITIES } from '../../docs/severity.ts';
import {
  defineJsonContract,
  defineTextContract,
  featureName,
  nonBlankText,
  pathArgument,
  projectInput,
  writeFlag,
} from './define-contract.ts';

export const getPlanningTemplate = defineJsonContract({
  name: 'get_planning_template',
  summary: 'Explain the sections of an implementation plan, and the rules that it is scored by.',
  effect: 'read',
  input: () => ({
    section: z
      .enum([
        'all',
        'META_DOCUMENTATION',
        ...PLAN_SECTIONS,
        'QUALITY_CHECKLIST_FOR_PLANS',
        'COMMON_MISTAKES_TO_AVOID',
        'USAGE_INSTRUCTIONS',
      ])
      .default('all'),
  }),
  output: () => ({ section: z.string(), content: z.unknown() }),
});

const sentence = (description: string) =>
  nonBlankText(description).refine(
    (text) => [...text.trim().slice(0, 20)].length >= 10,
    'must be 10 characters or more',
  );

export const gatherContext = defineTextContract({
  name: 'gather_context',
  summary: 'Save what the user wants of a feature, before planning it. A second call changes only the fields given.',
  effect: 'write',
  input: () => ({
    ...projectInput(),
    feature_name: featureName(),
    description: sentence('What to build, in 10 characters or more'),
    goal: sentence('Why, in 10 characters or more'),
    requirements: z.array(nonBlankText('One requirement')).min(1),
    out_of_scope: z.array(z.string()).optional(),
    constraints: z.array(z.string()).optional(),
    decisions: z.looseObject({}).optional().describe('What is already decided'),
    success_criteria: z.looseObject({}).optional(),
  }),
  output: () => ({ context_file: z.string(), workorder_id: z.string(), next_step: z.string() }),
});

const availability = () => z.object({ available: z.array(z.string()), missing: z.array(z.string()) });

export const analyzeProjectForPlanning = defineJsonContract({
  name: 'analyze_project_for_planning',
  summary: 'Measure a project for a plan: its docs, stack, habits and gaps, and the files most like the feature.',
  effect: 'write',
  input: () => ({
    ...projectInput(),
    feature_name: featureName().optional().describe("If given, the analysis is saved in that feature's folder"),
  }),
  output: () => ({
    foundation_docs: availability(),
    coding_standards: availability(),
    reference_components: z.object({ primary: z.string().nullable(), secondary: z.array(z.string()) }),
    key_patterns_identified: z.array(z.string()),
    technology_stack: z.record(z.enum(['language', 'framework', 'database', 'testing', 'build']), z.string()),
    project_structure: z.object({
      main_directories: z.array(z.string()),
      file_counts: z.record(z.string(), z.number()),
      organization_pattern: z.string(),
    }),
    gaps_and_risks: z.array(z.string()),
    facts: z.custom<RepositoryFacts>(),
    _metadata: z.record(z.string(), z.string()).optional(),
  }),
});

export const createPlan = defineTextContract({
  name: 'create_plan',
  summary: "Draft a feature's implementation plan from its context and the project's analysis, for you to finish.",
  effect: 'write',
  input: () => ({
    ...projectInput(),
    feature_name: featureName(),
    write: writeFlag('Save the draft as plan.json, unless there is one'),
  }),
  output: () => ({
    workorder_id: z.string(),
    path: z.string(),
    draft: z.looseObject({}),
    status: z.enum(['draft', 'created', 'skipped']),
    context: z.unknown(),
    next_step: z.string(),
  }),
});

const planFileInput = () => ({ ...projectInput(), plan_file_path: pathArgument('A plan.json inside the project') });

export const validateImplementationPlan = defineJsonContract({
  name: 'validate_implementation_plan',
  summary: 'Score a plan out of 100 and list what to mend. It is approved from 90, with no critical issue.',
  effect: 'read',
  input: planFileInput,
  output: () => ({
    score: z.number(),
    validation_result: z.enum(['PASS', 'PASS_WITH_WARNINGS', 'NEEDS_REVISION', 'FAIL']),
    approved: z.boolean(),
    issues: z.array(
      z.object({
        rule: z.string(),
        severity: z.enum(SEVERITIES),
        section: z.string(),
        issue: z.string(),
        suggestion: z.string(),
      }),
    ),
    checklist_results: z.record(z.string(), z.boolean()),
  }),
});

export const generatePlanReviewReport = defineTextContract({
  name: 'generate_plan_review_report',
  summary: 'Score a plan and save the review as Markdown, in coderef/reviews unless told where.',
  effect: 'write',
  input: () => ({
    ...planFileInput(),
    output_path: pathArgument('A new .md file in the project, or an earlier review to replace')
      // A second pattern would make the JSON Schema an `allOf`.
      .refine((file) => /\.md$/i.test(file), 'must end in .md')
      .optional(),
  }),
  output: () => ({ score: z.number(), approved: z.boolean(), report_path: z.string() }),
});
