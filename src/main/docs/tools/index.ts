// Every docs tool. A command loads this file; the app leaves it to the tool process.
import { docsContracts } from '../../../shared/operations/docs.ts';
import { implementEach, type Operations } from '../../registry/index.ts';
import { addChangelogEntryTool, getChangelogTool, updateChangelogTool } from './changelog/tools.ts';
import {
  generateFoundationDocsTool,
  generateIndividualDocTool,
  generateQuickrefTool,
  getTemplateTool,
  listTemplatesTool,
} from './documents/tools.ts';
import { apiInventoryTool } from './inventories/api.ts';
import { configInventoryTool } from './inventories/config.ts';
import { databaseInventoryTool } from './inventories/database.ts';
import { dependencyInventoryTool } from './inventories/dependencies.ts';
import { documentationInventoryTool } from './inventories/documentation.ts';
import { inventoryManifestTool } from './inventories/files.ts';
import { testInventoryTool } from './inventories/tests.ts';
import {
  analyzeProjectForPlanningTool,
  createPlanTool,
  gatherContextTool,
  generatePlanReviewReportTool,
  getPlanningTemplateTool,
  validateImplementationPlanTool,
} from './plans/tools.ts';
import type { DocsDependencies } from './runtime/define-tool.ts';
import { auditCodebaseTool, checkConsistencyTool, establishStandardsTool } from './standards/tools.ts';

/** A missing name, an extra one, or a tool under another contract's name does not compile. */
export const DOCS_TOOLS: Operations<typeof docsContracts, DocsDependencies> = {
  list_templates: listTemplatesTool,
  get_template: getTemplateTool,
  generate_foundation_docs: generateFoundationDocsTool,
  generate_individual_doc: generateIndividualDocTool,
  generate_quickref_interactive: generateQuickrefTool,
  add_changelog_entry: addChangelogEntryTool,
  get_changelog: getChangelogTool,
  update_changelog: updateChangelogTool,
  establish_standards: establishStandardsTool,
  audit_codebase: auditCodebaseTool,
  check_consistency: checkConsistencyTool,
  get_planning_template: getPlanningTemplateTool,
  gather_context: gatherContextTool,
  analyze_project_for_planning: analyzeProjectForPlanningTool,
  create_plan: createPlanTool,
  validate_implementation_plan: validateImplementationPlanTool,
  generate_plan_review_report: generatePlanReviewReportTool,
  inventory_manifest: inventoryManifestTool,
  dependency_inventory: dependencyInventoryTool,
  api_inventory: apiInventoryTool,
  database_inventory: databaseInventoryTool,
  config_inventory: configInventoryTool,
  test_inventory: testInventoryTool,
  documentation_inventory: documentationInventoryTool,
};

/** The operations that run the tools in this process. */
export const docsOperations = (dependencies: DocsDependencies) =>
  implementEach(docsContracts, (name) => (input) => DOCS_TOOLS[name].run(input, dependencies));
