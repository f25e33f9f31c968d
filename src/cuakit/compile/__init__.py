"""Turning task sources into bundles and variants, and opening whatever `--dataset` names."""
