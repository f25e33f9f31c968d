"""Typed models of the files that the kit stores, with their migrations and JSON Schemas."""
