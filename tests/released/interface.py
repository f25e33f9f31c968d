"""Describes the public interface of whichever kit is imported, and finds what a later one has taken away."""

import argparse
import dataclasses
import importlib
import inspect

from cuakit import __version__

MODULES = ("cuakit", "cuakit.authoring", "cuakit.authoring.books")
# Names outside those modules that users' programs and task sources hold.
OTHER_NAMES = ("cuakit.erp.books:OPENING",)
_PROTOCOLS = ("__enter__", "__aenter__", "__iter__", "__len__", "__getitem__")
_VARIADIC = ("VAR_POSITIONAL", "VAR_KEYWORD")


def _parameters(function):
    found = {}
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        described = {"kind": parameter.kind.name}
        if parameter.kind.name.startswith("POSITIONAL"):
            described["position"] = position
        if parameter.default is not parameter.empty:
            described["default"] = (
                "the version" if parameter.default == __version__ else repr(parameter.default)
            )
        found[parameter.name] = described
    needed = [name for name, each in found.items() if "default" not in each and each["kind"] not in _VARIADIC]
    return {"parameters": found, "required": needed, "async": inspect.iscoroutinefunction(function)}


def _described(thing):
    if inspect.isfunction(thing):
        return _parameters(thing)
    if not inspect.isclass(thing):
        return {}
    names = [name for name in dir(thing) if not name.startswith("_") or name in _PROTOCOLS]
    names += [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    members = {name: _described(getattr(thing, name, None)) for name in sorted(set(names))}
    bases = [base.__name__ for base in thing.__mro__[1:] if base.__module__ == "builtins"]
    return {"members": members, "bases": bases} | (
        _parameters(thing.__init__) if inspect.isfunction(thing.__init__) else {}
    )


def python_names():
    from cuakit.core.options import Options

    found = {"options": sorted(Options.__annotations__)}
    for module in map(importlib.import_module, MODULES):
        own = [
            name
            for name, value in vars(module).items()
            if getattr(value, "__module__", "") == module.__name__
        ]
        for name in getattr(module, "__all__", own):
            found[f"{module.__name__}:{name}"] = _described(getattr(module, name))
    for name in OTHER_NAMES:
        module, attribute = name.split(":")
        found[name] = _described(getattr(importlib.import_module(module), attribute))
    return found


def command_tree(parser):
    tree = {"arguments": {}, "required": [], "commands": {}}
    positionals = 0
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            tree["commands"] = {name: command_tree(inner) for name, inner in action.choices.items()}
            continue
        positionals += not action.option_strings
        for name in action.option_strings or [f"positional {positionals}"]:
            described = {"nargs": action.nargs, "repeats": isinstance(action, argparse._AppendAction)}
            if action.choices:
                described["choices"] = list(action.choices)
            # The number of jobs follows the machine's cores.
            if isinstance(action.default, str | int | float) and action.dest != "jobs":
                described["default"] = action.default
            tree["arguments"][name] = described
            tree["required"] += [name] if action.required and action.nargs not in ("*", "?") else []
    return tree


def without_prose(document):
    if isinstance(document, list):
        return [without_prose(part) for part in document]
    if not isinstance(document, dict):
        return document
    prose = ("description", "summary", "title", "version")
    return {k: without_prose(v) for k, v in document.items() if not (k in prose and isinstance(v, str))}


def removals(old, new, at=""):
    """What `new` no longer offers of `old`. Additions are free, unless a caller is made to supply them."""
    if at.endswith("/required") and "/responses/" not in at and "/components/" not in at:
        yield from (f"{at}: {name} is now required" for name in new if name not in old)
    elif isinstance(old, dict) and isinstance(new, dict):
        for key, part in old.items():
            yield from removals(part, new[key], f"{at}/{key}") if key in new else [f"{at}/{key}: is gone"]
    elif isinstance(old, list) and isinstance(new, list):
        for part in old:
            if all(any(removals(part, other, f"{at}/*")) for other in new):
                yield f"{at}: {part} is gone"
    elif old != new and not (isinstance(new, list) and old in new):
        yield f"{at}: was {old!r}, and is {new!r}"
