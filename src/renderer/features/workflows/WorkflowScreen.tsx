import { useState } from 'react';
import { links } from '../../../shared/links.ts';
import { splitLines } from '../../../shared/markdown.ts';
import type { WorkflowFile } from '../../../shared/operations/inspection.ts';
import { mutate } from '../../data/sync.ts';
import { useCommands } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Field } from '../../ui/controls/Field.tsx';
import { Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { Facts } from '../../ui/layout/Facts.tsx';
import { Group } from '../../ui/layout/List.tsx';
import { Column, Screen } from '../../ui/layout/Screen.tsx';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { navigate } from '../../ui/state/location.ts';
import { showToast } from '../../ui/state/toast.ts';
import { FileButton } from '../files/FileButtons.tsx';
import { copyLink } from '../files/files.ts';
import { Graph } from '../graph/Graph.tsx';
import { RunSheet } from '../hand-off/RunSheet.tsx';
import { getDisplayStatus, Status } from '../run-status/Status.tsx';
import { describeSource, useWorkflowActivity } from './workflow-info.ts';

const MAX_NUMBERED_LINES = 5000;
const MAX_INDENT = 20;
const NEXT_RUN_FORMAT = new Intl.DateTimeFormat('en', {
  weekday: 'short',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

function DuplicateDialog({ workflow: { name, folder }, onClose }: { workflow: WorkflowFile; onClose(): void }) {
  const [typed, setTyped] = useState(`my-${name}`);
  async function duplicate(): Promise<void> {
    const copy = await mutate('duplicate_workflow', { name, cwd: folder, new_name: typed });
    showToast({ text: `Saved as ${copy.file}` });
    navigate(links.workflows(copy.name));
  }
  return (
    <Dialog
      title={`Duplicate ${name}`}
      submitLabel="Duplicate"
      className="narrow"
      onSubmit={duplicate}
      onClose={onClose}
    >
      <Field label="Name of the copy" hint="It is saved on this machine, without any schedule, for you to edit.">
        {(control) => (
          <input
            {...control}
            required
            spellCheck={false}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
      </Field>
    </Dialog>
  );
}

/** For a hanging indent, so that a wrapped line continues under its own start. */
const measureIndent = (text: string) => Math.min(text.length - text.trimStart().length, MAX_INDENT);

function Yaml({ workflow: { yaml, errorLines } }: { workflow: WorkflowFile }) {
  const faulty = new Set(errorLines);
  const lines = splitLines(yaml.trimEnd()).map((text, index) => ({ text, number: index + 1 }));
  if (lines.length > MAX_NUMBERED_LINES) return <pre>{yaml}</pre>;
  return (
    <div className="workflows-yaml">
      {lines.map(({ text, number }) => (
        <div key={number} className={faulty.has(number) ? 'workflows-faulty' : undefined}>
          <span>{number}</span>
          <code
            className={/^\s*#/.test(text) ? 'tone-muted' : undefined}
            style={{ paddingLeft: `${measureIndent(text)}ch`, textIndent: `-${measureIndent(text)}ch` }}
          >
            {text}
          </code>
        </div>
      ))}
    </div>
  );
}

export function WorkflowScreen({ link, workflow }: { link: string; workflow: WorkflowFile }) {
  const { name, description, file, steps, inputs, errors, warnings } = workflow;
  const { lastRun, schedule } = useWorkflowActivity(workflow);
  const [dialog, setDialog] = useState<'run' | 'duplicate'>();
  const close = () => setDialog(undefined);
  const valid = errors.length === 0;
  useCommands({ copyLink: () => copyLink(link) });
  const tools = (
    <>
      {file && <FileButton path={file} bindsKey />}
      {valid && <Button onClick={() => setDialog('duplicate')}>Duplicate</Button>}
      {valid && (
        <Button variant="primary" onClick={() => setDialog('run')}>
          Run
        </Button>
      )}
    </>
  );
  const notes = [...warnings, ...(valid && schedule?.problem ? [schedule.problem] : [])];

  return (
    <Screen title={name} parent={{ title: 'Workflows', link: links.workflows() }} tools={tools}>
      <Column link={link}>
        <div className="workflows-heading">
          <h2 className="page-title">{name}</h2>
          {description && <p>{description.trim()}</p>}
          <Facts
            facts={{
              Source: describeSource(workflow),
              Schedule: schedule?.words,
              'Next run': schedule?.next && NEXT_RUN_FORMAT.format(new Date(schedule.next)),
              'Last run': lastRun && (
                <a className="status-holder" href={links.run(lastRun.runId)}>
                  <Status state={getDisplayStatus(lastRun)} />
                </a>
              ),
            }}
          />
        </div>
        {!valid && (
          <Problem
            message={errors.join('\n')}
            advice="It cannot run until the file is mended. Save it, and come back here."
          />
        )}
        {notes.map((note) => (
          <Notice key={note}>{note}</Notice>
        ))}
        {inputs.length > 0 && (
          <Group title="Inputs">
            <ul>
              {inputs.map((input) => (
                <li key={input.name} className="workflows-input">
                  <code>{input.name}</code>
                  <span className="tone-muted">{input.description}</span>
                  <span className="meta">
                    {input.required ? 'Required' : input.default && `${input.default} by default`}
                  </span>
                </li>
              ))}
            </ul>
          </Group>
        )}
        <div className="workflows-body">
          {valid && <Graph className="workflows-graph" steps={steps} downwards />}
          <Yaml workflow={workflow} />
        </div>
      </Column>
      {dialog === 'run' && <RunSheet file={workflow} onClose={close} />}
      {dialog === 'duplicate' && <DuplicateDialog workflow={workflow} onClose={close} />}
    </Screen>
  );
}
