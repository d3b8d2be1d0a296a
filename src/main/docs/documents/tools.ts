import { paged } from '../../../shared/contracts/paging.ts';
import {
  generateFoundationDocs,
  generateIndividualDoc,
  generateQuickref,
  getTemplate,
  listTemplates,
  TEMPLATE_NAMES,
} from '../../../shared/operations/docs/documents.ts';
import { implement } from '../../registry/index.ts';
import { capped, warningLines } from '../lists.ts';
import { prose } from '../markup.ts';
import { factsOf } from '../repository/facts.ts';
import { Repository } from '../repository/repository.ts';
import { projectTool, type Tool, type Visit } from '../tool.ts';
import { type Blocks, draftOf } from './blocks.ts';
import { CONTENTS, type Measured } from './contents.ts';
import { appTypeOf, questionsFor } from './quickref.ts';
import { type Draft, deliver, describeDoc } from './save.ts';
import { QUICK_REFERENCE, TEMPLATES, type Template, templateText } from './templates.ts';

const list: Tool = () =>
  implement(listTemplates, (page) => {
    const { templates, total } = paged(page, (take) => ({ templates: take(TEMPLATE_NAMES) }));
    const lines = templates.map((name, index) => `${page.offset + index + 1}. ${name}`);
    return { templates, total, text: `${lines.join('\n')}\n\nTotal: ${total} templates` };
  });

const get: Tool = () =>
  implement(getTemplate, ({ template_name: name }) => {
    const template = templateText(TEMPLATES[name]);
    return { name, template, text: `=== ${name.toUpperCase()} Template ===\n\n${template}` };
  });

async function measure({ project }: Visit): Promise<Measured> {
  const repository = new Repository(project);
  return { repository, facts: await factsOf(repository) };
}

async function draftFrom({ path, subject, blocks: ids, mostLines }: Template, measured: Measured): Promise<Draft> {
  const blocks: Blocks = {};
  for (const id of ids) {
    const room = mostLines && mostLines - draftOf('', blocks).split('\n').length;
    blocks[id] = await CONTENTS[id]({ ...measured, room });
  }
  return { path, title: prose(`${measured.facts.name} ${subject}`), blocks };
}

const NEXT_STEP =
  'Each draft holds only what was measured from the repository. Read the code, and add what cannot be measured, as ' +
  'the template lists it, outside the blocks between the tarmac:begin and tarmac:end lines: Tarmac refreshes a block ' +
  'only while nobody has edited it. Never save a draft over a file that people wrote.';

async function generate(
  visit: Visit,
  measured: Measured,
  templates: Template[],
  write: boolean,
  questions: string[] = [],
) {
  const drafts = await Promise.all(templates.map((template) => draftFrom(template, measured)));
  const guides = templates.map(templateText);
  const documents = (await deliver(visit, drafts, write)).map((doc, index) => ({ ...doc, template: guides[index] }));
  const next_step = [
    ...(questions.length > 0 ? [['Ask the user these questions first:', ...questions].join('\n- ')] : []),
    write ? NEXT_STEP : `Call again with write: true to save. ${NEXT_STEP}`,
  ].join('\n\n');
  const text = [
    next_step,
    ...warningLines(measured.facts.warnings),
    ...documents.map((doc) => describeDoc(doc, doc.template)),
  ];
  return { facts: capped(measured.facts), documents, next_step, text: text.join('\n\n') };
}

const FOUNDATION = (['readme', 'architecture', 'api', 'components', 'schema'] as const).map((name) => TEMPLATES[name]);

const foundation = projectTool(generateFoundationDocs, async ({ write }, visit) =>
  generate(visit, await measure(visit), FOUNDATION, write),
);

const individual = projectTool(generateIndividualDoc, async ({ template_name: name, write }, visit) =>
  generate(visit, await measure(visit), [TEMPLATES[name]], write),
);

const quickref = projectTool(generateQuickref, async ({ app_type: given, write }, visit) => {
  const measured = await measure(visit);
  const app_type = given ?? (await appTypeOf(measured));
  const questions = questionsFor(app_type, measured);
  const result = await generate(visit, measured, [QUICK_REFERENCE], write, questions);
  return { ...result, app_type, questions, text: `App type: ${app_type}\n\n${result.text}` };
});

export const tools = [list, get, foundation, individual, quickref];
