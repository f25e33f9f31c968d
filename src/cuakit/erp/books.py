"""The starting state that an ERP task gives."""

from cuakit.apps.erp.books import OPENING

__all__ = ["OPENING"]
