"""Small helpers for the apps' tests."""

from cuakit.authoring import click, element


def ok(label="Save"):
    """The step that clicks a button of the open dialog."""
    return click("button", label, within=element("dialog"))


def has(record, **fields):
    return {name: record[name] for name in fields} == fields
