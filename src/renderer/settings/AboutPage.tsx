import type { OutputOf } from '../../shared/operations/index.ts';
import { call, change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { Button } from '../ui/Button.tsx';
import { FileButton } from '../ui/CopyButton.tsx';
import { copy } from '../ui/files.ts';
import { Unanswered } from '../ui/Notice.tsx';
import { showToast } from '../ui/toast.ts';
import { useAttempt } from '../ui/use-attempt.ts';
import { Setting } from './parts.tsx';

async function copyDiagnostics({ version, system }: OutputOf<'get_about'>): Promise<void> {
  const { checks } = await call('check_setup', {});
  const lines = checks.map(({ name, state, found }) => `${name} (${state}): ${found}`);
  await copy([`Tarmac ${version}, ${system}`, ...lines].join('\n'), 'Diagnostics copied');
}

async function installCommand(): Promise<void> {
  const { file, onPath } = await change('install_command', {});
  showToast({ text: onPath ? `Wrote ${file}` : `Wrote ${file}. Add its folder to your PATH.` });
}

export function AboutPage() {
  const answer = useQuery('get_about', {});
  const installing = useAttempt();
  const copying = useAttempt();
  const about = answer.data;
  if (!about) return <Unanswered {...answer} />;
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
