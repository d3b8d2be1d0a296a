import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { TarmacError } from '../../../../shared/errors.ts';
import { isObject } from '../../../../shared/objects.ts';
import {
  analyzeProjectForPlanning,
  createPlan,
  gatherContext,
  generatePlanReviewReport,
  getPlanningTemplate,
  validateImplementationPlan,
} from '../../../../shared/operations/docs/plans.ts';
import { asObject } from '../../data/untyped.ts';
import { checkJsonSize, editJsonFile, formatJson, readEditableJson, readJson } from '../../project/json-file.ts';
import { formatTimestamp, type ProjectDirectory, shortenForMessage } from '../../project/project-directory.ts';
import { defineProjectTool, defineTool } from '../runtime/define-tool.ts';
import { truncateLists } from '../runtime/truncate.ts';
import { analyzeProject } from './analysis.ts';
import { draftPlan } from './draft.ts';
import { getFeaturePath, getWorkorderId, readPlan } from './format/feature-files.ts';
import { isReview, renderReview } from './review.ts';
import { PLANNING_TEMPLATE, SECTION_GUIDES } from './template.ts';
import { validatePlan } from './validate.ts';

export const getPlanningTemplateTool = defineTool(getPlanningTemplate, ({ section }) => ({
  section,
  content: { all: PLANNING_TEMPLATE, ...PLANNING_TEMPLATE, ...SECTION_GUIDES }[section],
}));

export const gatherContextTool = defineProjectTool(
  gatherContext,
  ({ project_path: _, ...input }, { project, now, withWriteLock }) =>
    withWriteLock(async () => {
      const file = getFeaturePath(input.feature_name, 'context');
      checkJsonSize('The context', input, 'invalid_input');
      const contextFile = readEditableJson(project, file) ?? { path: file, text: '{}', value: {} };
      const stored = contextFile.value;
      if (!isObject(stored)) throw new TarmacError('malformed_json', `${file} does not hold an object`);
      const workorder_id = getWorkorderId(input.feature_name, stored);
      const { feature_name, description, goal, requirements } = input;
      const context = {
        ...{ feature_name, description, goal, requirements },
        ...{ out_of_scope: [], constraints: [], decisions: {}, success_criteria: {} },
        ...stored,
        ...input,
        _metadata: asObject(stored._metadata),
      };
      const assigned = {
        workorder_id,
        workorder_assigned_at: now.toISOString(),
        workorder_assigned_by: 'gather_context',
      };
      const edits = [
        ...Object.entries(context)
          .filter(([key, value]) => value !== undefined && !isDeepStrictEqual(value, stored[key]))
          .map(([key, value]) => ({ parentPath: [], key, value })),
        ...Object.entries(assigned)
          .filter(([key]) => !Object.hasOwn(context._metadata, key))
          .map(([key, value]) => ({ parentPath: ['_metadata'], key, value })),
      ];
      await project.write({ [file]: editJsonFile(contextFile, edits) });
      const next_step = `Call analyze_project_for_planning and then create_plan, with feature_name "${feature_name}".`;
      const text = `Saved ${file}.\nWorkorder: ${workorder_id}\n\n${next_step}`;
      return { context_file: file, workorder_id, next_step, text };
    }),
);

export const analyzeProjectForPlanningTool = defineProjectTool(
  analyzeProjectForPlanning,
  async ({ feature_name }, { project, now, withWriteLock }) => {
    const context = feature_name && readEditableJson(project, getFeaturePath(feature_name, 'context'))?.value;
    const found = await analyzeProject(project, feature_name, context);
    if (!feature_name) return truncateLists(found);
    const saved_to = getFeaturePath(feature_name, 'analysis');
    const workorder_id = getWorkorderId(feature_name, context);
    const withMetadata = {
      ...found,
      _metadata: { saved_to, feature_name, workorder_id, generated_at: now.toISOString() },
    };
    await withWriteLock(() => project.writeGeneratedJson(saved_to, formatJson(withMetadata)));
    return truncateLists(withMetadata);
  },
);

export const createPlanTool = defineProjectTool(
  createPlan,
  async ({ feature_name: feature, write }, { project, now, withWriteLock }) => {
    const context = readEditableJson(project, getFeaturePath(feature, 'context'))?.value;
    const saved = readJson(project, getFeaturePath(feature, 'analysis'))?.value;
    const { facts: _, ...analysis } = asObject(saved ?? (await analyzeProject(project, feature, context)));
    checkJsonSize(getFeaturePath(feature, 'analysis'), analysis);
    const workorder_id = getWorkorderId(feature, context);
    const draft = draftPlan({
      feature,
      workorder: workorder_id,
      context,
      analysis,
      hasSavedAnalysis: saved !== undefined,
      now,
    });
    const file = getFeaturePath(feature, 'plan');
    const save = async () => {
      if (project.stat(file)) return 'skipped' as const;
      await project.write({ [file]: formatJson(draft) });
      return 'created' as const;
    };
    const status = write ? await withWriteLock(save) : ('draft' as const);
    const next_step =
      status !== 'created' && project.stat(file)
        ? `${file} exists, and was left as it is. Read it, improve it from the draft if need be, then call validate_implementation_plan.`
        : `Read the reference components, replace every TODO of the draft, and save it as ${file}. Then call validate_implementation_plan, and mend the plan until it is approved.`;
    const text = [
      `Plan: ${file}\nWorkorder: ${workorder_id}\nStatus: ${status}`,
      next_step,
      `--- Context ---\n${context === undefined ? 'None is saved. gather_context records what the user wants.' : formatJson(context)}`,
      `--- Analysis ---\n${formatJson(truncateLists(analysis))}`,
      `--- Draft ---\n${formatJson(draft)}`,
    ].join('\n\n');
    return { workorder_id, path: file, draft, status, context: context ?? null, next_step, text };
  },
);

function validatePlanFile(project: ProjectDirectory, inputPath: string) {
  const file = project.requireInside(inputPath, 'plan_file_path');
  if (project.stat(file)?.isDirectory())
    throw new TarmacError('invalid_input', `plan_file_path is a folder: ${shortenForMessage(inputPath)}`);
  const found = new Set<string>();
  const hasFile = (candidate: string) =>
    found.has(candidate) || Boolean(project.stat(candidate) && found.add(candidate));
  return { file, validation: validatePlan(readPlan(project, file), hasFile) };
}

export const validateImplementationPlanTool = defineProjectTool(
  validateImplementationPlan,
  ({ plan_file_path }, { project }) => validatePlanFile(project, plan_file_path).validation,
);

async function saveReviewAs(project: ProjectDirectory, file: string, review: string): Promise<string> {
  const old = project.stat(file);
  if (old && !(old.isFile() && isReview(String(project.read(file))))) {
    const problem = `output_path exists and is no earlier review: ${shortenForMessage(file)}`;
    throw new TarmacError('invalid_input', problem, 'Choose a new name, or leave out output_path.');
  }
  await project.write({ [file]: review });
  return file;
}

export const generatePlanReviewReportTool = defineProjectTool(
  generatePlanReviewReport,
  async (input, { project, now, withWriteLock }) => {
    const output = input.output_path && project.requireInside(input.output_path, 'output_path');
    const { file, validation } = validatePlanFile(project, input.plan_file_path);
    const review = renderReview(file, validation);
    const stamp = formatTimestamp(now).replace(/-(\d\d)-(\d\d)/, '$1$2');
    const report_path = await withWriteLock(() =>
      output
        ? saveReviewAs(project, output, review)
        : project.writeReport(`coderef/reviews/review-${path.parse(file).name}-${stamp}`, review),
    );
    const { score, approved } = validation;
    return { score, approved, report_path, text: `Saved as ${report_path}.\n\n${review}` };
  },
);
