import { FlaskConical, FolderOpen, FolderPlus, type LucideIcon } from 'lucide-react';
import { useState } from 'react';
import mark from '../../../../resources/icons/mark.svg';
import { links } from '../../../shared/links.ts';
import { useIsSample } from '../../data/about.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { callOperation } from '../../data/transport/call.ts';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { useAttempt } from '../../ui/hooks/use-attempt.ts';
import { useRedirect } from '../../ui/state/location.ts';
import { FileButton } from '../files/FileButtons.tsx';
import { CreateVault } from './CreateVault.tsx';
import { OpenVault } from './OpenVault.tsx';
import './first-run.css';

type SetupStep = { way: 'open' } | { way: 'create'; dir: string };

interface SetupOptionProps {
  icon: LucideIcon;
  title: string;
  text: string;
  busy?: boolean;
  onClick(): void;
}

const SetupOption = ({ icon: Icon, title, text, busy, onClick }: SetupOptionProps) => (
  <button type="button" className="first-run-option" aria-busy={busy} onClick={onClick}>
    <Icon size={20} className="tone-muted" />
    <strong>{title}</strong>
    <span className="meta">{text}</span>
  </button>
);

function SetupOptions({ onChoose }: { onChoose(step: SetupStep): void }) {
  const { ready, chosen, problem } = useOperation('vault_status', {}).data ?? {};
  const { attempt, busy, error } = useAttempt();
  // Opening and creating a vault both write the config, so neither works while it cannot be read.
  const unreadable = useOperation('check_config', {}).data?.problems.find(({ key }) => !key);
  const fault = (chosen && problem) || undefined;
  return (
    <>
      <img src={mark} alt="" width={48} height={48} />
      <h1 className="page-title">
        {fault ? 'Your vault cannot be opened' : 'Your projects and actions, in plain files'}
      </h1>
      {fault && (
        <Problem
          message={fault}
          advice={unreadable?.advice ?? 'No file was changed. Put this right and the view comes back.'}
        />
      )}
      {unreadable && (
        <div>
          <FileButton path={unreadable.file} />
        </div>
      )}
      <div className="first-run-options">
        {!unreadable && (
          <>
            <SetupOption
              icon={FolderOpen}
              title="Open a vault"
              text="A folder of projects and lists that you already have. Nothing is rewritten."
              onClick={() => onChoose({ way: 'open' })}
            />
            <SetupOption
              icon={FolderPlus}
              title="Create a vault"
              text="A few Markdown files, which any editor can open too."
              onClick={() => onChoose({ way: 'create', dir: '~/Tarmac' })}
            />
          </>
        )}
        <SetupOption
          icon={FlaskConical}
          title="Try the sample"
          text={busy ? 'Setting it up…' : 'A disposable vault with a scripted agent. Two minutes, and no account.'}
          busy={busy}
          onClick={() => attempt(() => callOperation('switch_home', { to: 'sample' }))}
        />
      </div>
      {error && <Problem message={error} />}
      <p className="meta">
        {ready ? (
          <a className="link" href={links.today()}>
            Keep the vault that is open
          </a>
        ) : (
          !unreadable && 'All of this can be changed in Settings.'
        )}
      </p>
    </>
  );
}

export function FirstRun() {
  const [step, setStep] = useState<SetupStep>();
  const back = () => setStep(undefined);
  // A vault chosen from within the sample would be forgotten with it.
  useRedirect(useIsSample() ? links.settings('vault') : undefined);
  return (
    <main className="first-run">
      <div>
        {!step && <SetupOptions onChoose={setStep} />}
        {step?.way === 'open' && <OpenVault onBack={back} onCreate={(dir) => setStep({ way: 'create', dir })} />}
        {step?.way === 'create' && <CreateVault initialDir={step.dir} onBack={back} />}
      </div>
    </main>
  );
}
