name: assist
description: Give one request to your agent, as it stands.
nodes:
  - id: assist
    prompt: $ARGUMENTS
