import type { ComponentType } from 'react';
import { parseLink } from '../../shared/links.ts';
import { ActionLink } from '../actions/ActionLink.tsx';
import { ActionsScreen } from '../actions/ActionsScreen.tsx';
import { ApprovalsScreen } from '../approvals/ApprovalsScreen.tsx';
import { ApprovalWindow } from '../approvals/ApprovalWindow.tsx';
import { BriefsScreen } from '../briefs/BriefsScreen.tsx';
import { CaptureWindow } from '../capture/Capture.tsx';
import { FirstRun } from '../first-run/FirstRun.tsx';
import { InboxScreen } from '../inbox/InboxScreen.tsx';
import { ProblemsScreen } from '../problems/ProblemsScreen.tsx';
import { ProjectScreen } from '../projects/ProjectScreen.tsx';
import { ProjectsScreen } from '../projects/ProjectsScreen.tsx';
import { ReviewScreen } from '../review/ReviewScreen.tsx';
import { RunScreen } from '../runs/RunScreen.tsx';
import { RunsScreen } from '../runs/RunsScreen.tsx';
import { SettingsScreen } from '../settings/SettingsScreen.tsx';
import { TodayScreen } from '../today/TodayScreen.tsx';
import type { RouteProps } from '../ui/location.ts';
import { WaitingScreen } from '../waiting/WaitingScreen.tsx';
import { WorkflowsScreen } from '../workflows/WorkflowsScreen.tsx';
import type { Place } from './places.ts';

interface Route {
  screen: ComponentType<RouteProps>;
  /** Its entry in the sidebar. A screen with none has the window to itself. */
  place?: Place;
  /** Until there is one, the first run shows in its place. */
  needsVault?: boolean;
}

/** By the first part of the link. With `/*`, only where more parts follow. */
const ROUTES = new Map<string, Route>([
  ['today', { screen: TodayScreen, place: 'goToday', needsVault: true }],
  ['inbox', { screen: InboxScreen, place: 'goInbox', needsVault: true }],
  ['approvals', { screen: ApprovalsScreen, place: 'goApprovals' }],
  ['actions', { screen: ActionsScreen, place: 'goActions', needsVault: true }],
  ['action/*', { screen: ActionLink, place: 'goActions', needsVault: true }],
  ['waiting', { screen: WaitingScreen, place: 'goWaiting', needsVault: true }],
  ['projects', { screen: ProjectsScreen, place: 'goProjects', needsVault: true }],
  ['project/*', { screen: ProjectScreen, place: 'goProjects', needsVault: true }],
  ['review', { screen: ReviewScreen, place: 'goReview', needsVault: true }],
  ['runs', { screen: RunsScreen, place: 'goRuns' }],
  ['runs/*', { screen: RunScreen, place: 'goRuns' }],
  ['workflows', { screen: WorkflowsScreen, place: 'goWorkflows' }],
  ['briefs', { screen: BriefsScreen, place: 'goBriefs', needsVault: true }],
  ['problems', { screen: ProblemsScreen, place: 'goProblems', needsVault: true }],
  ['settings', { screen: SettingsScreen, place: 'settings' }],
  ['welcome', { screen: FirstRun }],
  ['capture', { screen: CaptureWindow }],
  ['approval', { screen: ApprovalWindow }],
]);

/** `key` differs from one object to the next, so that no state is carried over between them. */
export function routeAt(link: string): (Route & { key: string; parts: string[] }) | undefined {
  const [view = '', ...parts] = parseLink(link);
  const ofItem = parts.length > 0 && ROUTES.get(`${view}/*`);
  const route = ofItem || ROUTES.get(view);
  return route && { ...route, parts, key: ofItem ? `${view}/${parts[0]}` : view };
}
