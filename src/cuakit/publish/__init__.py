"""Proving tasks, and writing datasets: receipts, builds and exports."""
