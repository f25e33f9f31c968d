"""The taskset `cuakit-verifiers`. verifiers finds a taskset only as a top-level module."""

from cuakit.integrations.verifiers import CuakitEnv, CuakitHarness, CuakitTaskset

__all__ = ["CuakitEnv", "CuakitHarness", "CuakitTaskset"]
