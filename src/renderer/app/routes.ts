import type { ComponentType } from 'react';
import { parseLink } from '../../shared/links.ts';
import { ActionLink } from '../features/actions/ActionLink.tsx';
import { ActionsScreen } from '../features/actions/ActionsScreen.tsx';
import { ApprovalsScreen } from '../features/approvals/ApprovalsScreen.tsx';
import { ApprovalWindow } from '../features/approvals/ApprovalWindow.tsx';
import { BriefsScreen } from '../features/briefs/BriefsScreen.tsx';
import { CaptureWindow } from '../features/capture/Capture.tsx';
import { FirstRun } from '../features/first-run/FirstRun.tsx';
import { InboxScreen } from '../features/inbox/InboxScreen.tsx';
import { ProblemsScreen } from '../features/problems/ProblemsScreen.tsx';
import { ProjectScreen } from '../features/projects/ProjectScreen.tsx';
import { ProjectsScreen } from '../features/projects/ProjectsScreen.tsx';
import { ReviewScreen } from '../features/review/ReviewScreen.tsx';
import { RunScreen } from '../features/runs/RunScreen.tsx';
import { RunsScreen } from '../features/runs/RunsScreen.tsx';
import { SettingsScreen } from '../features/settings/SettingsScreen.tsx';
import { TodayScreen } from '../features/today/TodayScreen.tsx';
import { WaitingScreen } from '../features/waiting/WaitingScreen.tsx';
import { WorkflowsScreen } from '../features/workflows/WorkflowsScreen.tsx';
import type { RouteProps } from '../ui/state/location.ts';
import type { SidebarLinkId } from './sidebar-links.ts';

interface Route {
  screen: ComponentType<RouteProps>;
  /** Its entry in the sidebar. A screen with none has the window to itself. */
  sidebarLink?: SidebarLinkId;
  /** Without a vault, the first-run screen shows instead. */
  needsVault?: boolean;
}

/** Keyed by the first part of the link. A key that ends in `/*` matches only if more parts follow. */
const ROUTES = new Map<string, Route>([
  ['today', { screen: TodayScreen, sidebarLink: 'goToday', needsVault: true }],
  ['inbox', { screen: InboxScreen, sidebarLink: 'goInbox', needsVault: true }],
  ['approvals', { screen: ApprovalsScreen, sidebarLink: 'goApprovals' }],
  ['actions', { screen: ActionsScreen, sidebarLink: 'goActions', needsVault: true }],
  ['action/*', { screen: ActionLink, sidebarLink: 'goActions', needsVault: true }],
  ['waiting', { screen: WaitingScreen, sidebarLink: 'goWaiting', needsVault: true }],
  ['projects', { screen: ProjectsScreen, sidebarLink: 'goProjects', needsVault: true }],
  ['project/*', { screen: ProjectScreen, sidebarLink: 'goProjects', needsVault: true }],
  ['review', { screen: ReviewScreen, sidebarLink: 'goReview', needsVault: true }],
  ['runs', { screen: RunsScreen, sidebarLink: 'goRuns' }],
  ['runs/*', { screen: RunScreen, sidebarLink: 'goRuns' }],
  ['workflows', { screen: WorkflowsScreen, sidebarLink: 'goWorkflows' }],
  ['briefs', { screen: BriefsScreen, sidebarLink: 'goBriefs', needsVault: true }],
  ['problems', { screen: ProblemsScreen, sidebarLink: 'goProblems', needsVault: true }],
  ['settings', { screen: SettingsScreen, sidebarLink: 'settings' }],
  ['welcome', { screen: FirstRun }],
  ['capture', { screen: CaptureWindow }],
  ['approval', { screen: ApprovalWindow }],
]);

/** `key` differs for each run or project, so that React carries no state from one to the next. */
export function matchRoute(link: string): (Route & { key: string; parts: string[] }) | undefined {
  const [view = '', ...parts] = parseLink(link);
  const itemRoute = parts.length > 0 && ROUTES.get(`${view}/*`);
  const route = itemRoute || ROUTES.get(view);
  return route && { ...route, parts, key: itemRoute ? `${view}/${parts[0]}` : view };
}
