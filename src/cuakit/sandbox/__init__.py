"""Runs a task's scripts, confined where the machine allows, and reads what they printed."""
