import { posix } from 'node:path';
import type { TEMPLATE_NAMES } from '../../../../shared/operations/docs/documents.ts';
import { FOUNDATION_FOLDER } from '../../project/folders.ts';
import type { BlockId } from './blocks/index.ts';

export interface DocumentTemplate {
  path: string;
  /** Follows the project's name in the title. */
  subject: string;
  purpose: string;
  sections: Record<string, string>;
  blocks: BlockId[];
  maxLines?: number;
}

const PREREQUISITES = 'What must be installed or known first, with versions.';
const TROUBLESHOOTING = 'Real error messages, each with its cause and its cure.';

export const TEMPLATES: Record<(typeof TEMPLATE_NAMES)[number], DocumentTemplate> = {
  readme: {
    path: 'README.md',
    subject: '',
    purpose: 'Takes a newcomer from "what is this?" to a first success.',
    sections: {
      Overview: 'What it does, and for whom.',
      Prerequisites: PREREQUISITES,
      'Quick start': 'The fewest commands that show it working.',
      Usage: 'The commonest tasks, each with an example that you have checked against the code.',
      Configuration: 'Each setting and environment variable, with its meaning and its default.',
      Troubleshooting: TROUBLESHOOTING,
    },
    blocks: ['overview', 'install', 'usage', 'scripts', 'env', 'layout'],
  },
  architecture: {
    path: `${FOUNDATION_FOLDER}/ARCHITECTURE.md`,
    subject: 'architecture',
    purpose: 'Tells a new contributor where a change belongs, and why.',
    sections: {
      Topology: 'The processes and services, and how they talk.',
      'Module boundaries': 'The job of each part, and what it may import.',
      Stack: 'The languages and libraries that shape the code.',
      'Data flow': 'One request or command, followed from start to end.',
      Reasons: 'The decisions that would be costly to undo, and what was rejected.',
    },
    blocks: ['stack', 'layout', 'entry-points', 'imports'],
  },
  api: {
    path: `${FOUNDATION_FOLDER}/API.md`,
    subject: 'API',
    purpose: 'Lets a programmer call the project without reading its source.',
    sections: {
      Interface: 'Each export and endpoint, with what it takes and gives.',
      Authentication: 'How a caller proves who it is, if it must.',
      Examples: 'Whole calls with their results.',
      Errors: 'Each kind of failure, and what a caller should do about it.',
      Limits: 'Sizes, rates and paging.',
    },
    blocks: ['exports', 'endpoints'],
  },
  components: {
    path: `${FOUNDATION_FOLDER}/COMPONENTS.md`,
    subject: 'components',
    purpose: 'Shows which components exist, so that nobody builds one twice.',
    sections: {
      Inventory: 'Each component, and what it is for.',
      Props: 'Their types and defaults, and which are required.',
      'Usage rules': 'When to use which, and what goes with what.',
      Examples: 'Uses taken from the code.',
    },
    blocks: ['components'],
  },
  schema: {
    path: `${FOUNDATION_FOLDER}/SCHEMA.md`,
    subject: 'data schema',
    purpose: 'Says what is stored and what always holds of it.',
    sections: {
      Entities: 'What a row or a document of each kind stands for.',
      Fields: 'The meaning and the unit of each field that its name does not give away.',
      Relationships: 'How many of each belong to each, and what a deletion does.',
      Constraints: 'The rules, and whether the database or the code keeps them.',
    },
    blocks: ['schemas'],
  },
  'user-guide': {
    path: `${FOUNDATION_FOLDER}/USER-GUIDE.md`,
    subject: 'user guide',
    purpose: 'Teaches someone who will never read the code to get their work done.',
    sections: {
      Prerequisites: PREREQUISITES,
      Installing: 'The steps, and how to tell that they worked.',
      'How it works': 'The few ideas that the rest depends on.',
      Tasks: 'For each goal, the steps and what the user then sees.',
      Troubleshooting: TROUBLESHOOTING,
    },
    blocks: ['install', 'usage', 'env'],
  },
  'my-guide': {
    path: 'my-guide.md',
    subject: 'commands',
    purpose: 'A crib for someone who knows the project. 80 lines at most.',
    sections: { Commands: 'By category, a line each: the command, and what it does.' },
    blocks: ['usage', 'scripts'],
    maxLines: 80,
  },
};

export const QUICK_REFERENCE: DocumentTemplate = {
  path: 'coderef/quickref.md',
  subject: 'quick reference',
  purpose: 'One page to scan while working.',
  sections: {
    'At a glance': 'What it is, and for whom.',
    'Common tasks': 'Each with its command or call.',
    Pitfalls: 'What catches people out, and the way round it.',
  },
  blocks: ['usage', 'scripts', 'endpoints', 'env'],
};

export const renderTemplate = ({ path, purpose, sections }: DocumentTemplate): string =>
  [
    `purpose: ${purpose}`,
    `save_as: ${posix.basename(path)}`,
    `path: ${path}`,
    'sections:',
    ...Object.entries(sections).map(([name, content]) => `- ${name}: ${content}`),
  ].join('\n');
