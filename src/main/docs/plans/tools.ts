import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { TarmacError } from '../../../shared/errors.ts';
import { isObject } from '../../../shared/objects.ts';
import {
  analyzeProjectForPlanning,
  createPlan,
  gatherContext,
  generatePlanReviewReport,
  getPlanningTemplate,
  validateImplementationPlan,
} from '../../../shared/operations/docs/plans.ts';
import { implement } from '../../registry/index.ts';
import { checkExtent, editedRecord, jsonText, readJson, readRecord } from '../json-file.ts';
import { capped } from '../lists.ts';
import { objectOf } from '../loose.ts';
import { type Project, quoted, timeStamp } from '../project.ts';
import { projectTool, type Tool } from '../tool.ts';
import { draftPlan } from './draft.ts';
import { featureFile, readPlan, workorderOf } from './feature.ts';
import { isReview, reviewOf } from './review.ts';
import { PLANNING_TEMPLATE, SECTION_GUIDES } from './template.ts';
import { validatePlan } from './validate.ts';

const template: Tool = () =>
  implement(getPlanningTemplate, ({ section }) => ({
    section,
    content: { all: PLANNING_TEMPLATE, ...PLANNING_TEMPLATE, ...SECTION_GUIDES }[section],
  }));

const gather = projectTool(gatherContext, ({ project_path: _, ...given }, { project, now, exclusively }) =>
  exclusively(async () => {
    const file = featureFile(given.feature_name, 'context');
    checkExtent('The context', given, 'invalid_input');
    const record = readRecord(project, file) ?? { path: file, text: '{}', value: {} };
    const stored = record.value;
    if (!isObject(stored)) throw new TarmacError('malformed_json', `${file} does not hold an object`);
    const workorder_id = workorderOf(given.feature_name, stored);
    const { feature_name, description, goal, requirements } = given;
    const context = {
      ...{ feature_name, description, goal, requirements },
      ...{ out_of_scope: [], constraints: [], decisions: {}, success_criteria: {} },
      ...stored,
      ...given,
      _metadata: objectOf(stored._metadata),
    };
    const assigned = {
      workorder_id,
      workorder_assigned_at: now.toISOString(),
      workorder_assigned_by: 'gather_context',
    };
    const edits = [
      ...Object.entries(context)
        .filter(([key, value]) => value !== undefined && !isDeepStrictEqual(value, stored[key]))
        .map(([at, value]) => ({ within: [], at, value })),
      ...Object.entries(assigned)
        .filter(([key]) => !Object.hasOwn(context._metadata, key))
        .map(([at, value]) => ({ within: ['_metadata'], at, value })),
    ];
    await project.write({ [file]: editedRecord(record, edits) });
    const next_step = `Call analyze_project_for_planning and then create_plan, with feature_name "${feature_name}".`;
    const text = `Saved ${file}.\nWorkorder: ${workorder_id}\n\n${next_step}`;
    return { context_file: file, workorder_id, next_step, text };
  }),
);

// Only these two tools read the code.
const analyzer = async () => (await import('./analysis.ts')).analyze;

const analysis = projectTool(analyzeProjectForPlanning, async ({ feature_name }, { project, now, exclusively }) => {
  const context = feature_name && readRecord(project, featureFile(feature_name, 'context'))?.value;
  const found = await (await analyzer())(project, feature_name, context);
  if (!feature_name) return capped(found);
  const saved_to = featureFile(feature_name, 'analysis');
  const workorder_id = workorderOf(feature_name, context);
  const whole = { ...found, _metadata: { saved_to, feature_name, workorder_id, generated_at: now.toISOString() } };
  await exclusively(() => project.writeMeasurement(saved_to, jsonText(whole)));
  return capped(whole);
});

const create = projectTool(createPlan, async ({ feature_name: feature, write }, { project, now, exclusively }) => {
  const context = readRecord(project, featureFile(feature, 'context'))?.value;
  const saved = readJson(project, featureFile(feature, 'analysis'))?.value;
  const { facts: _, ...analysis } = objectOf(saved ?? (await (await analyzer())(project, feature, context)));
  checkExtent(featureFile(feature, 'analysis'), analysis);
  const workorder_id = workorderOf(feature, context);
  const draft = draftPlan({
    feature,
    workorder: workorder_id,
    context,
    analysis,
    hasSavedAnalysis: saved !== undefined,
    now,
  });
  const file = featureFile(feature, 'plan');
  const save = async () => {
    if (project.stat(file)) return 'skipped' as const;
    await project.write({ [file]: jsonText(draft) });
    return 'created' as const;
  };
  const status = write ? await exclusively(save) : ('draft' as const);
  const next_step =
    status !== 'created' && project.stat(file)
      ? `${file} exists, and was left as it is. Read it, improve it from the draft if need be, then call validate_implementation_plan.`
      : `Read the reference components, replace every TODO of the draft, and save it as ${file}. Then call validate_implementation_plan, and mend the plan until it is approved.`;
  const text = [
    `Plan: ${file}\nWorkorder: ${workorder_id}\nStatus: ${status}`,
    next_step,
    `--- Context ---\n${context === undefined ? 'None is saved. gather_context records what the user wants.' : jsonText(context)}`,
    `--- Analysis ---\n${jsonText(capped(analysis))}`,
    `--- Draft ---\n${jsonText(draft)}`,
  ].join('\n\n');
  return { workorder_id, path: file, draft, status, context: context ?? null, next_step, text };
});

function validated(project: Project, given: string) {
  const file = project.inside(given, 'plan_file_path');
  if (project.stat(file)?.isDirectory())
    throw new TarmacError('invalid_input', `plan_file_path is a folder: ${quoted(given)}`);
  const found = new Set<string>();
  const hasFile = (named: string) => found.has(named) || Boolean(project.stat(named) && found.add(named));
  return { file, validation: validatePlan(readPlan(project, file), hasFile) };
}

const validate = projectTool(
  validateImplementationPlan,
  ({ plan_file_path }, { project }) => validated(project, plan_file_path).validation,
);

async function saveReviewAs(project: Project, file: string, review: string): Promise<string> {
  const old = project.stat(file);
  if (old && !(old.isFile() && isReview(String(project.read(file))))) {
    const problem = `output_path exists and is no earlier review: ${quoted(file)}`;
    throw new TarmacError('invalid_input', problem, 'Choose a new name, or leave out output_path.');
  }
  await project.write({ [file]: review });
  return file;
}

const report = projectTool(generatePlanReviewReport, async (input, { project, now, exclusively }) => {
  const output = input.output_path && project.inside(input.output_path, 'output_path');
  const { file, validation } = validated(project, input.plan_file_path);
  const review = reviewOf(file, validation);
  const stamp = timeStamp(now).replace(/-(\d\d)-(\d\d)/, '$1$2');
  const report_path = await exclusively(() =>
    output
      ? saveReviewAs(project, output, review)
      : project.writeReport(`coderef/reviews/review-${path.parse(file).name}-${stamp}`, review),
  );
  const { score, approved } = validation;
  return { score, approved, report_path, text: `Saved as ${report_path}.\n\n${review}` };
});

export const tools = [template, gather, analysis, create, validate, report];
