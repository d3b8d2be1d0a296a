import { Bot, CircleSlash, Hand, type LucideIcon, Repeat, Terminal, Workflow, Wrench } from 'lucide-react';
import type { NodeKind } from '../../../shared/run/view.ts';

const ICONS: Record<NodeKind, LucideIcon> = {
  prompt: Bot,
  command: Bot,
  bash: Terminal,
  script: Terminal,
  loop: Repeat,
  approval: Hand,
  cancel: CircleSlash,
  loop_group: Repeat,
  include: Workflow,
  workflow: Workflow,
  tool: Wrench,
};

export function KindIcon({ kind }: { kind: NodeKind }) {
  const Icon = ICONS[kind];
  return <Icon role="img" aria-label={`${kind} step`} />;
}
