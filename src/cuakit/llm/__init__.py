"""Clients for model providers, shared by model agents and judges."""
