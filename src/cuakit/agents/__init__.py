"""Agents, which all go through one loop, and the translators of vendors' action formats."""
