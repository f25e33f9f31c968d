"""Datasets: rows, bundles, their hashes, and the addresses in their scripts."""
