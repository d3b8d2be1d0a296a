import { Facts } from '../ui/Facts.tsx';

interface DocsTabProps {
  /** `repo` is as the project's file has it. */
  project: { title: string; filename: string; repo: string };
  /** Those of the link after `docs`. */
  parts: string[];
}

/** The body of a project's Docs tab, below its title and tabs. */
export const DocsTab = ({ project }: DocsTabProps) => <Facts facts={{ Repository: project.repo }} />;
