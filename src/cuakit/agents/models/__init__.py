"""Agents that ask a model, each through its vendor's own SDK. Only the one in use is imported."""
