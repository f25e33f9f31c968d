"""An episode: one attempt at a task, from its setup to its grade."""
