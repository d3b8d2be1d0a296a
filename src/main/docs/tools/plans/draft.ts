import { asObject, asText, asTexts } from '../../data/untyped.ts';
import { FEATURES_FOLDER } from '../../project/folders.ts';
import { SECTION_GUIDES } from './template.ts';

interface PlanInputs {
  feature: string;
  workorder: string;
  context: unknown;
  analysis: unknown;
  hasSavedAnalysis: boolean;
  now: Date;
}

const todo = (what: string) => `TODO: ${what}`;

/** A section whose fields are TODOs, each with the template's guidance. */
const todoSection = (section: keyof typeof SECTION_GUIDES, asLists: boolean | string[] = false) =>
  Object.fromEntries(
    Object.entries(SECTION_GUIDES[section].fields).map(([field, guide]) => {
      const isList = Array.isArray(asLists) ? asLists.includes(field) : asLists;
      return [field, isList ? [todo(guide)] : todo(guide)];
    }),
  );

/** A plan with what is known filled in. Its many TODOs keep it from being approved. */
export function draftPlan({ feature, workorder, context, analysis, hasSavedAnalysis, now }: PlanInputs) {
  const { description, goal, requirements } = asObject(context);
  const features = asTexts(requirements);
  return {
    META_DOCUMENTATION: {
      feature_name: feature,
      version: '1.0.0',
      status: 'draft',
      generated_by: 'Tarmac',
      generated_at: now.toISOString(),
      has_context: context !== undefined,
      has_analysis: hasSavedAnalysis,
    },
    UNIVERSAL_PLANNING_STRUCTURE: {
      '0_preparation': Object.fromEntries(
        Object.entries(todoSection('0_preparation')).map(([field, blank]) => [
          field,
          asObject(analysis)[field] ?? blank,
        ]),
      ),
      '1_executive_summary': {
        ...todoSection('1_executive_summary'),
        ...(asText(description) && { purpose: description }),
        ...(asText(goal) && { value_proposition: goal }),
      },
      '2_risk_assessment': todoSection('2_risk_assessment'),
      '3_current_state_analysis': todoSection('3_current_state_analysis', [
        'files_to_create',
        'files_to_modify',
        'dependencies',
      ]),
      '4_key_features': {
        ...todoSection('4_key_features', true),
        ...(features.length > 0 && { primary_features: features }),
      },
      '5_task_id_system': {
        workorder: { id: workorder, name: feature, feature_dir: `${FEATURES_FOLDER}/${feature}` },
        tasks: todoSection('5_task_id_system', true).tasks,
      },
      '6_implementation_phases': { phase_1: todoSection('6_implementation_phases', ['tasks']) },
      '7_testing_strategy': todoSection('7_testing_strategy', true),
      '8_success_criteria': todoSection('8_success_criteria', true),
      '9_implementation_checklist': todoSection('9_implementation_checklist', true),
    },
  };
}
