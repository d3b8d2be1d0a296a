name: ask-first
description: Goes straight to work, and asks your permission before it runs a command.
nodes:
  - id: work
    prompt: |
      Run the project's checks, then do this action and say what you did.

      Action: $ACTION_TEXT
      Instructions: $ARGUMENTS
