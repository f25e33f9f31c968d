"""`Env`, `AsyncEnv` and their groups: episodes that the user's own code steps."""
