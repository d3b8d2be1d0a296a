import { paged } from '../../../../shared/contracts/paging.ts';
import {
  generateFoundationDocs,
  generateIndividualDoc,
  generateQuickref,
  getTemplate,
  listTemplates,
  TEMPLATE_NAMES,
} from '../../../../shared/operations/docs/documents.ts';
import { collectFacts } from '../../repository/facts.ts';
import { Repository } from '../../repository/repository.ts';
import { escapeProse } from '../../text/markdown.ts';
import { defineProjectTool, defineTool, type ProjectContext } from '../runtime/define-tool.ts';
import { formatWarnings, truncateLists } from '../runtime/truncate.ts';
import type { BlockContext } from './blocks/context.ts';
import { BLOCK_RENDERERS } from './blocks/index.ts';
import { type DocumentBlocks, renderDocument } from './marked-blocks.ts';
import { detectAppType, listOpenQuestions } from './quickref.ts';
import { type DocumentDraft, describeDoc, saveDrafts } from './save.ts';
import { type DocumentTemplate, QUICK_REFERENCE, renderTemplate, TEMPLATES } from './templates.ts';

export const listTemplatesTool = defineTool(listTemplates, (page) => {
  const { templates, total } = paged(page, (take) => ({ templates: take(TEMPLATE_NAMES) }));
  const lines = templates.map((name, index) => `${page.offset + index + 1}. ${name}`);
  return { templates, total, text: `${lines.join('\n')}\n\nTotal: ${total} templates` };
});

export const getTemplateTool = defineTool(getTemplate, ({ template_name: name }) => {
  const template = renderTemplate(TEMPLATES[name]);
  return { name, template, text: `=== ${name.toUpperCase()} Template ===\n\n${template}` };
});

async function measureRepository({ project }: ProjectContext): Promise<BlockContext> {
  const repository = new Repository(project);
  return { repository, facts: await collectFacts(repository) };
}

async function buildDraft(
  { path, subject, blocks: ids, maxLines }: DocumentTemplate,
  blockContext: BlockContext,
): Promise<DocumentDraft> {
  const blocks: DocumentBlocks = {};
  for (const id of ids) {
    const linesLeft = maxLines && maxLines - renderDocument('', blocks).split('\n').length;
    blocks[id] = await BLOCK_RENDERERS[id]({ ...blockContext, linesLeft });
  }
  return { path, title: escapeProse(`${blockContext.facts.name} ${subject}`), blocks };
}

const NEXT_STEP =
  'Each draft holds only what was measured from the repository. Read the code, and add what cannot be measured, as ' +
  'the template lists it, outside the blocks between the tarmac:begin and tarmac:end lines: Tarmac refreshes a block ' +
  'only while nobody has edited it. Never save a draft over a file that people wrote.';

async function generateDocuments(
  context: ProjectContext,
  blockContext: BlockContext,
  templates: DocumentTemplate[],
  write: boolean,
  questions: string[] = [],
) {
  const drafts = await Promise.all(templates.map((template) => buildDraft(template, blockContext)));
  const guides = templates.map(renderTemplate);
  const documents = (await saveDrafts(context, drafts, write)).map((doc, index) => ({
    ...doc,
    template: guides[index],
  }));
  const next_step = [
    ...(questions.length > 0 ? [['Ask the user these questions first:', ...questions].join('\n- ')] : []),
    write ? NEXT_STEP : `Call again with write: true to save. ${NEXT_STEP}`,
  ].join('\n\n');
  const text = [
    next_step,
    ...formatWarnings(blockContext.facts.warnings),
    ...documents.map((doc) => describeDoc(doc, doc.template)),
  ];
  return { facts: truncateLists(blockContext.facts), documents, next_step, text: text.join('\n\n') };
}

const FOUNDATION_TEMPLATES = (['readme', 'architecture', 'api', 'components', 'schema'] as const).map(
  (name) => TEMPLATES[name],
);

export const generateFoundationDocsTool = defineProjectTool(generateFoundationDocs, async ({ write }, context) =>
  generateDocuments(context, await measureRepository(context), FOUNDATION_TEMPLATES, write),
);

export const generateIndividualDocTool = defineProjectTool(
  generateIndividualDoc,
  async ({ template_name: name, write }, context) =>
    generateDocuments(context, await measureRepository(context), [TEMPLATES[name]], write),
);

export const generateQuickrefTool = defineProjectTool(
  generateQuickref,
  async ({ app_type: requestedType, write }, context) => {
    const blockContext = await measureRepository(context);
    const app_type = requestedType ?? (await detectAppType(blockContext));
    const questions = listOpenQuestions(app_type, blockContext);
    const result = await generateDocuments(context, blockContext, [QUICK_REFERENCE], write, questions);
    return { ...result, app_type, questions, text: `App type: ${app_type}\n\n${result.text}` };
  },
);
