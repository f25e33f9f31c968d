"""Receipts."""

from typing import Any

Receipt = dict[str, Any]
