import type { OutputOf } from '../../../shared/operations/index.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { mutate } from '../../data/sync.ts';
import { callOperation } from '../../data/transport/call.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { useAttempt } from '../../ui/hooks/use-attempt.ts';
import { copyText } from '../../ui/state/clipboard.ts';
import { showToast } from '../../ui/state/toast.ts';
import { FileButton } from '../files/FileButtons.tsx';
import { Setting } from './controls.tsx';

async function copyDiagnostics({ version, system }: OutputOf<'get_about'>): Promise<void> {
  const { checks } = await callOperation('check_setup', {});
  const lines = checks.map(({ name, state, found }) => `${name} (${state}): ${found}`);
  await copyText([`Tarmac ${version}, ${system}`, ...lines].join('\n'), 'Diagnostics copied');
}

async function installCommand(): Promise<void> {
  const { file, onPath } = await mutate('install_command', {});
  showToast({ text: onPath ? `Wrote ${file}` : `Wrote ${file}. Add its folder to your PATH.` });
}

export function AboutPage() {
  const answer = useOperation('get_about', {});
  const installing = useAttempt();
  const copying = useAttempt();
  const about = answer.data;
  if (!about) return <LoadingOrError {...answer} />;
  return (
    <div>
      <Setting label={`Tarmac ${about.version}`} hint={about.system} />
      <Setting label="Data folder" hint={about.home}>
        <FileButton path={about.home} label="Open folder" />
      </Setting>
      <Setting label="Config" hint={about.config}>
        <FileButton path={about.config} />
      </Setting>
      <Setting label="Logs" hint={about.logs}>
        <FileButton path={about.logs} label="Open folder" />
      </Setting>
      <Setting label="The tarmac command" hint={about.command ?? 'It is not on your PATH.'} error={installing.error}>
        <Button onClick={() => installing.attempt(installCommand)}>
          {about.command ? 'Install again' : 'Install'}
        </Button>
      </Setting>
      <Setting
        label="Diagnostics"
        hint="Versions, paths and the checks of your set-up. Never the store's password."
        error={copying.error}
      >
        <Button aria-busy={copying.busy} onClick={() => copying.attempt(() => copyDiagnostics(about))}>
          Copy diagnostics
        </Button>
      </Setting>
    </div>
  );
}
