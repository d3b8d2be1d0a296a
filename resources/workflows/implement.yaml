name: implement
description: Plan the task, wait for your approval, then carry the plan out in the working folder.
nodes:
  - id: plan
    prompt: |
      Plan the task below. A person will read the plan and decide, so change no file yet.

      <task>
      $ARGUMENTS
      </task>

      <project_notes title="$PROJECT_TITLE">
      $PROJECT_NOTES
      </project_notes>

      First read what the task touches in this folder, and any README or contributor's guide. Then answer with
      the plan alone, in Markdown: the goal; the steps in order, each with the files it changes; how you will
      check the result; and the risks and assumptions. Choose the smallest change that does the whole job.

  - id: review
    depends_on: [plan]
    approval:
      message: Carry out this plan?
      capture_response: true
      on_reject:
        max_attempts: 5
        prompt: |
          A person read a plan for this task and asked for changes. Revise the plan; do not carry it out.

          <task>
          $ARGUMENTS
          </task>

          <first_plan>
          $plan.output
          </first_plan>

          <changes_wanted>
          $REJECTION_REASON
          </changes_wanted>

          If $ARTIFACTS_DIR/plan.md exists, it is a later version than the first plan: start from that. Save the
          whole revised plan to that file, change no other, and answer with a short list of what you changed.

  - id: implement
    depends_on: [review]
    prompt: |
      The plan for this task has been approved. Carry it out in this folder.

      <task>
      $ARGUMENTS
      </task>

      <plan>
      $plan.output
      </plan>

      <comment_on_approval>
      $review.output
      </comment_on_approval>

      If $ARTIFACTS_DIR/plan.md exists, the plan was revised, and that file is the version that was approved.

      Follow the conventions that you find, keep to the plan's scope, and leave other people's uncommitted work
      alone. Run the project's own checks and mend what you broke. Do not commit or push.

      Answer with a short report: what changed, which checks you ran and what they gave, and what is left undone.
      If you ran no check, say "Not checked".
