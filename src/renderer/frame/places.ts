import { Activity, FileText, Folder, Hand, Hourglass, ListChecks } from 'lucide-react';
import { links } from '../../shared/links.ts';

/** The sidebar's groups. `views` are the first parts of the links that belong to a place; `G` and `chord` go there. */
export const PLACES = [
  [{ title: 'Approvals', icon: Hand, link: links.approvals(), views: ['approvals'], chord: 'Y' }],
  [
    { title: 'Actions', icon: ListChecks, link: links.actions(), views: ['actions'], chord: 'A' },
    { title: 'Waiting', icon: Hourglass, link: links.waiting(), views: ['waiting'], chord: 'W' },
    { title: 'Projects', icon: Folder, link: links.projects(), views: ['projects', 'project'], chord: 'P' },
  ],
  [
    { title: 'Runs', icon: Activity, link: links.runs(), views: ['runs'], chord: 'R' },
    { title: 'Briefs', icon: FileText, link: links.briefs(), views: ['briefs'], chord: 'B' },
  ],
];
