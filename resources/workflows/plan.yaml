name: plan
description: Study the task and write a plan for it. Changes nothing else.
mutates_checkout: false
nodes:
  - id: plan
    prompt: |
      Plan the task below. Do not carry it out: the only file you may write is $ARTIFACTS_DIR/plan.md.

      <task>
      $ARGUMENTS
      </task>

      <project_notes title="$PROJECT_TITLE">
      $PROJECT_NOTES
      </project_notes>

      First read what the task touches in this folder, and any README or contributor's guide, so that the plan
      rests on what is there. Then write the plan for someone who has two minutes:

      - the goal, and how one would know that it is met;
      - the steps in order, each with the files it changes;
      - how to check the result, with the project's own commands;
      - the risks, what you assumed, and any question that only a person can settle.

      Choose the smallest change that does the whole job. Save the plan, and give the same text as your answer.
