name: assist
description: Give one request to your agent, as it stands. In a repository it works in a worktree.
nodes:
  - id: assist
    prompt: $ARGUMENTS
