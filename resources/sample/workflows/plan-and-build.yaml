name: plan-and-build
description: Writes a plan, waits for your approval, then carries it out.
nodes:
  - id: plan
    prompt: |
      Write a short plan for this action. Change nothing yet.

      Action: $ACTION_TEXT
      Instructions: $ARGUMENTS
      Project: $PROJECT_TITLE
      $PROJECT_NOTES

  - id: review
    depends_on: [plan]
    approval:
      message: Go ahead with this plan?
      on_reject:
        max_attempts: 5
        prompt: |
          Revise the plan for this action.

          Action: $ACTION_TEXT
          Plan: $plan.output
          Changes requested: $REJECTION_REASON

  - id: build
    depends_on: [review]
    prompt: |
      Carry out the approved plan, and say what you did.

      Action: $ACTION_TEXT
