import { useState } from 'react';
import { links } from '../../shared/links.ts';
import { splitLines } from '../../shared/markdown.ts';
import type { WorkflowFile } from '../../shared/operations/inspection.ts';
import { change } from '../api/client.ts';
import { useCommands } from '../commands/bindings.ts';
import { RunSheet } from '../hand-off/RunSheet.tsx';
import { Graph } from '../runs/graph/Graph.tsx';
import { Button } from '../ui/Button.tsx';
import { FileButton } from '../ui/CopyButton.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Field } from '../ui/Field.tsx';
import { copyLink } from '../ui/files.ts';
import { Group } from '../ui/List.tsx';
import { go } from '../ui/location.ts';
import { Notice, Problem } from '../ui/Notice.tsx';
import { Column, Screen } from '../ui/Screen.tsx';
import { Status, shownStatus } from '../ui/Status.tsx';
import { showToast } from '../ui/toast.ts';
import { sourceOf, useHistory } from './about.ts';

const MOST_LINES = 5000;
const MOST_INDENT = 20;
const WHEN = new Intl.DateTimeFormat('en', {
  weekday: 'short',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

function DuplicateDialog({ workflow: { name, folder }, onClose }: { workflow: WorkflowFile; onClose(): void }) {
  const [typed, setTyped] = useState(`my-${name}`);
  async function duplicate(): Promise<void> {
    const copy = await change('duplicate_workflow', { name, cwd: folder, new_name: typed });
    showToast({ text: `Saved as ${copy.file}` });
    go(links.workflows(copy.name));
  }
  return (
    <Dialog title={`Duplicate ${name}`} verb="Duplicate" className="narrow" onSubmit={duplicate} onClose={onClose}>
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

/** A line that wraps goes on under its own start. */
const indentOf = (text: string) => Math.min(text.length - text.trimStart().length, MOST_INDENT);

function Yaml({ workflow: { yaml, errors } }: { workflow: WorkflowFile }) {
  const faulty = new Set(errors.map((error) => Number(error.match(/\.ya?ml:(\d+)/i)?.[1])));
  const lines = splitLines(yaml.trimEnd()).map((text, index) => ({ text, number: index + 1 }));
  if (lines.length > MOST_LINES) return <pre>{yaml}</pre>;
  return (
    <div className="yaml">
      {lines.map(({ text, number }) => (
        <div key={number} className={faulty.has(number) ? 'faulty' : undefined}>
          <span>{number}</span>
          <code
            className={/^\s*#/.test(text) ? 'tone-muted' : undefined}
            style={{ paddingLeft: `${indentOf(text)}ch`, textIndent: `-${indentOf(text)}ch` }}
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
  const { lastRun, schedule } = useHistory(workflow);
  const [dialog, setDialog] = useState<'run' | 'duplicate'>();
  const close = () => setDialog(undefined);
  const valid = errors.length === 0;
  useCommands({ copyLink: () => copyLink(link) });
  const tools = (
    <>
      {file && <FileButton path={file} keyed />}
      {valid && <Button onClick={() => setDialog('duplicate')}>Duplicate</Button>}
      {valid && (
        <Button look="primary" onClick={() => setDialog('run')}>
          Run
        </Button>
      )}
    </>
  );
  const notes = [...warnings, ...(valid && schedule?.problem ? [schedule.problem] : [])];

  return (
    <Screen title={name} parent={{ title: 'Workflows', link: links.workflows() }} tools={tools}>
      <Column link={link}>
        <div className="workflow-heading">
          <h2 className="page-title">{name}</h2>
          {description && <p>{description.trim()}</p>}
          <Facts
            facts={{
              Source: sourceOf(workflow),
              Schedule: schedule?.words,
              'Next run': schedule?.next && WHEN.format(new Date(schedule.next)),
              'Last run': lastRun && (
                <a className="run-status" href={links.run(lastRun.runId)}>
                  <Status state={shownStatus(lastRun)} />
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
                <li key={input.name} className="workflow-input">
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
        <div className="workflow-body">
          {valid && <Graph steps={steps} downwards />}
          <Yaml workflow={workflow} />
        </div>
      </Column>
      {dialog === 'run' && <RunSheet file={workflow} onClose={close} />}
      {dialog === 'duplicate' && <DuplicateDialog workflow={workflow} onClose={close} />}
    </Screen>
  );
}
