"""Runs: the loop that plays an episode, scheduling, results on disk and their statistics."""
