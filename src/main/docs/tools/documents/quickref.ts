import type { APP_TYPES } from '../../../../shared/operations/docs/documents.ts';
import { detectStack } from '../../repository/stack.ts';
import type { BlockContext } from './blocks/context.ts';

type AppType = (typeof APP_TYPES)[number];

export async function detectAppType({ repository, facts }: BlockContext): Promise<AppType> {
  const frameworks = (await repository.memoize(detectStack))('framework');
  if (frameworks.some(({ name }) => name === 'Electron' || name === 'Tauri')) return 'desktop';
  if (facts.components.length > 0) return 'web';
  if (facts.endpoints.length > 0) return 'api';
  return facts.entry_points.some(({ kind }) => kind === 'bin') ? 'cli' : 'library';
}

const QUESTION_BY_APP_TYPE: Record<AppType, string> = {
  cli: 'Which subcommands and flags are used most?',
  web: 'Which pages matter most, and how does a user reach them?',
  api: 'How does a caller authenticate?',
  desktop: 'Which keyboard shortcuts and menu items should everyone know?',
  library: 'Which few exports does nearly every user need?',
};

/** Leaves out the questions that the facts already answer. */
export const listOpenQuestions = (type: AppType, { facts }: BlockContext): string[] => [
  ...(facts.description ? [] : [`What does ${facts.name} do, in one sentence?`]),
  'Who is this reference for, and what do they know already?',
  'Which three to five tasks do they do most?',
  QUESTION_BY_APP_TYPE[type],
  ...(facts.scripts.length > 0 || facts.entry_points.length > 0 ? [] : ['How is it started?']),
  ...(facts.env.length > 0 ? ['Which of the environment variables must be set, and to what kind of value?'] : []),
  'What catches newcomers out?',
];
