name: plan
description: Study the task and write a plan for it. Changes nothing else.
mutates_checkout: false
nodes:
  - id: plan
    prompt: |
      Plan the task below. Do not carry it out: you are in someone's own folder, and the only file that you may
      write is $ARTIFACTS_DIR/plan.md.

      <task>
      $ARGUMENTS
      </task>

      <project_notes title="$PROJECT_TITLE">
      $PROJECT_NOTES
      </project_notes>

      The notes are background, and may be empty. First read what the task touches in this folder, and any README
      or guide for contributors or agents, so that the plan rests on what is there. Name no file or function that
      you have not seen. If the task is a fault, find its cause before you plan a cure. If the folder is empty,
      plan from the task and the notes.

      Write the plan in Markdown, for someone who has two minutes:

      - the goal, and how one would know that it is met;
      - what you found, where it is not what the task supposes;
      - the steps in order, each small enough to do in one sitting, with the files that it changes;
      - how to check the result, with the project's own commands;
      - the risks, what you assumed, and any question that only a person can settle.

      Choose the smallest change that does the whole job. Where there is a real choice, make it, and give the
      other way one line. Nobody can answer you while you work. Save the plan, and give the same text as your answer.
