// What the demonstration agent says. It picks an answer by how the prompt opens, and understands nothing.
import { truncate } from '../../shared/format-text.ts';

interface ScriptedReply {
  answer: string;
  /** A command to ask permission for first, and the answer if that is refused. It is never run. */
  permission?: { command: string; ifRefused: string };
}

const LABEL = '**Scripted demonstration:** no model wrote this, and no work was done.';
const MAX_QUOTED_CHARACTERS = 200;

const LOGIN_PLAN = `Sign-in forgets the page that the visitor asked for, so everyone lands on the home page.

1. Carry the requested path through sign-in, in the \`state\` parameter.
2. Accept only paths on our own site, so that the link cannot send anyone elsewhere.
3. Fall back to the home page when the path is missing or refused.
4. Add tests for a deep link, a missing path and a foreign address.

### Left alone

Sessions, cookies and the sign-in form stay as they are.`;

const writeGenericPlan = (task: string) => `The goal: **${task}**.

1. Read the project's notes, and list what is already known.
2. Make the smallest version that would settle the action.
3. Check it against what the project calls done.
4. Report what changed, and what is left for you.

### Left alone

Anything outside the working folder.`;

const writePlan = (task: string) => (/login redirect/i.test(task) ? LOGIN_PLAN : writeGenericPlan(task));

const writeOutcome = (task: string) => `With a real agent, **${task}** would now be done, and this is where it would say
what it changed, how it checked the result and what it left for you. The demonstration agent touched no file.`;

const addLabel = (text: string) => `${LABEL}\n\n${text}`;

export function chooseReply(prompt: string): ScriptedReply {
  const [firstLine = ''] = prompt.trim().split('\n');
  const task = truncate(
    prompt.match(/^(?:Action: |<(?:task|request)>\n)(.+)/m)?.[1] ?? firstLine,
    MAX_QUOTED_CHARACTERS,
  );

  if (/^(Write a short plan|Plan the task)/.test(firstLine)) return { answer: addLabel(writePlan(task)) };
  const requestedChanges = prompt.match(
    /^(?:Changes requested: |<changes_wanted>\n)(.*?)(?:^<\/changes_wanted>|(?!.))/ms,
  )?.[1];
  if (requestedChanges !== undefined) {
    const request = truncate(requestedChanges, MAX_QUOTED_CHARACTERS);
    const note = `A real agent would now work in what you asked for: “${request}”`;
    return { answer: addLabel(firstLine.includes('Revise the plan') ? `${note}\n\n${writePlan(task)}` : note) };
  }
  if (/^(Carry out the approved plan|The plan for this task)/.test(firstLine))
    return { answer: addLabel(writeOutcome(task)) };
  if (firstLine.startsWith("Run the project's checks")) {
    const ifRefused = addLabel('You refused the command, so a real agent would stop here or find another way.');
    return { answer: addLabel(writeOutcome(task)), permission: { command: 'npm test', ifRefused } };
  }
  return { answer: addLabel(`A real agent would now work on this request, and answer here:\n\n“${task}”`) };
}
