import {
  Activity,
  CalendarCheck,
  FileText,
  Folder,
  Hand,
  Hourglass,
  Inbox,
  ListChecks,
  type LucideIcon,
  Settings,
  Sun,
  TriangleAlert,
  Workflow,
} from 'lucide-react';
import type { CommandId } from '../../shared/commands.ts';
import { links } from '../../shared/links.ts';

/** The entries of the sidebar, by the command that goes there. */
export const SIDEBAR_LINKS = {
  goToday: { icon: Sun, link: links.today() },
  goInbox: { icon: Inbox, link: links.inbox() },
  goApprovals: { icon: Hand, link: links.approvals() },
  goActions: { icon: ListChecks, link: links.actions() },
  goWaiting: { icon: Hourglass, link: links.waiting() },
  goProjects: { icon: Folder, link: links.projects() },
  goReview: { icon: CalendarCheck, link: links.review() },
  goRuns: { icon: Activity, link: links.runs() },
  goWorkflows: { icon: Workflow, link: links.workflows() },
  goBriefs: { icon: FileText, link: links.briefs() },
  goProblems: { icon: TriangleAlert, link: links.problems() },
  settings: { icon: Settings, link: links.settings() },
} satisfies { [Id in CommandId]?: { icon: LucideIcon; link: string } };

export type SidebarLinkId = keyof typeof SIDEBAR_LINKS;
