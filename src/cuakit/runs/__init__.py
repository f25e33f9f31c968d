"""Runs: their configuration, scheduling, workers and regrading."""
