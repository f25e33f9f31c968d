"""Pipewell: a CRM with contacts, companies, deals, tickets and sales tools."""

from cuakit.apps.crm import editing, importing, notes, pages, settings
from cuakit.apps.crm.state import site

__all__ = ["editing", "importing", "notes", "pages", "settings", "site"]
