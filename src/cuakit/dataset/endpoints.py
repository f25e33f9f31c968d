"""The deployment addresses in a bundle: finding them, and putting real ones in their place."""

from __future__ import annotations

import ast
import contextlib
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import urlsplit

from cuakit.core.errors import InputError

ADMIN_TOKEN = "CUA_GYM_ADMIN_TOKEN"  # the variable that holds hardened deployments' token
# The sites that have a placeholder in the released CUA-Gym datasets.
UPSTREAM_KEYS = frozenset(
    """ASANA DISCORD DOCUSIGN FACEBOOK GITHUB GITLAB GMAIL GOOGLE_CALENDAR GOOGLE_DOCS GOOGLE_DRIVE GOOGLE_SHEETS
    HUBSPOT INSTACART INSTAGRAM JIRA LINKEDIN MICROSOFT_TEAMS MONDAY NOTION OUTLOOK_WEB PINTEREST POSTMAN REDDIT
    SALESFORCE SHOPIFY_ADMIN SLACK STRIPE_DASHBOARD TRELLO TWITTER UBER_EATS WECHAT""".split()
)
# Six released tasks name a private address. Ports repeat between apps, so the task decides.
PRIVATE_ORIGINS = {
    "3abc6b98-3958-5fb7-8f77-bf5fd82c4459": ("WECHAT", "http://172.17.46.46:8057"),
    "549ded14-dbef-550d-8a0f-d6ee11c808ba": ("MICROSOFT_TEAMS", "http://172.17.46.46:8028"),
    "d9a01f5e-3d4d-51b1-8a61-0421f6e92853": ("MICROSOFT_TEAMS", "http://172.17.46.46:8028"),
    "d29a004a-9adb-5979-9f80-83154bc3e10e": ("GOOGLE_CALENDAR", "http://172.17.46.46:8017"),
    "e6db80f1-d6a4-55bd-8016-c9a7c1beeb5a": ("OUTLOOK_WEB", "http://172.17.46.46:8033"),
    "ec624fc3-a97c-539c-99c5-a05521e40844": ("POSTMAN", "http://172.17.46.46:8037"),
}
_ENDPOINT = re.compile(
    rb"(?P<scheme>https?://)?__CUA_GYM_(?P<key>[A-Z0-9_]+?)_(?P<kind>URL|HOST)__"
    rb"|https?://cua-gym-(?P<site>[a-z0-9-]+)\.xlang\.ai(?![\w.-])"
)
TEMPLATE_VARIABLE = "CUA_GYM_MOCK_APP_URL_TEMPLATE"
BY_NAME = "/_app/"  # in an episode, the template is an address with this path and then the app's name
_TEMPLATE = re.compile(
    rb"__%s__|https?://cua-gym-(\{[^{}\n]{0,80}\})\.xlang\.ai" % TEMPLATE_VARIABLE.encode()
)
_MARKS = re.compile(rb"__CUA_GYM_"), re.compile(rb"//cua-gym-")
_LONGEST = 500
_ANY_PLACEHOLDER = re.compile(rb"__CUA_GYM_\w+?__")


def app_key(name: str) -> str:
    """Turn `gmail_mock`, `google-docs` or `NOTION_MOCK` into the `<APP>` of a placeholder."""
    return name.strip().upper().replace("-", "_").removesuffix("_MOCK")


def variable(key: str) -> str:
    return f"CUA_GYM_{key}_URL"


def placeholder(key: str) -> str:
    return f"__{variable(key)}__"


def _key(found: re.Match[bytes]) -> str:
    return app_key((found["key"] or found["site"]).decode())


def _is_text(data: bytes) -> bool:
    return b"\0" not in data


def _endpoints(data: bytes) -> list[re.Match[bytes]]:
    """Find the addresses in a script. The full pattern is slow, so it is tried only where a search points."""
    marks = (
        sorted(found.start() for mark in _MARKS for found in mark.finditer(data)) if _is_text(data) else ()
    )
    endpoints, end = [], 0
    for at in marks:
        if at >= end and (found := _ENDPOINT.search(data, max(end, at - len("https://")), at + _LONGEST)):
            endpoints.append(found)
            end = found.end()
    return endpoints


def keys_in(task_id: str, data: bytes) -> list[str]:
    """The apps that a file names, in order."""
    keys = [_key(found) for found in _endpoints(data)]
    if task_id in PRIVATE_ORIGINS and PRIVATE_ORIGINS[task_id][1].encode() in data:
        keys.append(PRIVATE_ORIGINS[task_id][0])
    return list(dict.fromkeys(keys))


def uses_template(data: bytes) -> bool:
    is_near = b"_URL_TEMPLATE__" in data or b"//cua-gym-{" in data
    return is_near and _is_text(data) and bool(_TEMPLATE.search(data))


def _string_groups(tree: ast.AST) -> Iterator[Sequence[ast.expr | None]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield from ([argument] for argument in (*node.args, *(each.value for each in node.keywords)))
        elif isinstance(node, ast.List | ast.Tuple | ast.Set):
            yield list(node.elts)
            yield list(node.elts[:1]) if isinstance(node, ast.Tuple) else []
        elif isinstance(node, ast.Dict):
            yield node.keys
        elif isinstance(node, ast.Assign):
            yield [node.value]


def keys_named_in(scripts: Iterable[bytes]) -> list[str]:
    """The apps whose names scripts put into the URL template: as an argument, a variable, or a list of them alone."""
    keys: list[str] = []
    for script in scripts:
        with (
            contextlib.suppress(SyntaxError, ValueError, RecursionError),
            warnings.catch_warnings(action="ignore"),
        ):
            for group in _string_groups(ast.parse(script)):
                names = [str(node.value) if isinstance(node, ast.Constant) else "" for node in group]
                if all(name.islower() and app_key(name) in UPSTREAM_KEYS for name in names):
                    keys += map(app_key, names)
    return keys


def literal_keys(data: bytes) -> set[str]:
    """The apps that a file names by the origin that upstream's pipeline writes."""
    return {_key(found) for found in _endpoints(data) if found["site"]}


def materialize(
    task_id: str, name: str, data: bytes, origins: Mapping[str, str], template: str | None = None
) -> bytes:
    """Return `data` with each deployment address replaced by its app's origin, and no other byte changed."""

    def origin(found: re.Match[bytes]) -> bytes:
        key = _key(found)
        if key not in origins:
            raise InputError(
                f"{task_id}/{name}: {found[0].decode()} is unresolved: set {variable(key)} to the app's URL"
            )
        bare = found["kind"] == b"HOST" and not found["scheme"]
        return (urlsplit(origins[key]).netloc if bare else origins[key]).encode()

    if not _is_text(data):
        return data
    if uses_template(data):
        if not template:
            raise InputError(
                f"{task_id}/{name}: its URL template is unresolved: set {TEMPLATE_VARIABLE} to an address "
                "that holds {mock_name}"
            )
        filled = template.encode()
        data = _TEMPLATE.sub(lambda found: filled.replace(b"{mock_name}", found[1] or b"{mock_name}"), data)
    for found in reversed(_endpoints(data)):
        data = data[: found.start()] + origin(found) + data[found.end() :]
    if left := _ANY_PLACEHOLDER.search(data):
        raise InputError(
            f"{task_id}/{name}: {left[0].decode()} is unresolved: a placeholder ends in _URL__ or _HOST__"
        )
    if task_id in PRIVATE_ORIGINS and (key := PRIVATE_ORIGINS[task_id][0]) in origins:
        data = data.replace(PRIVATE_ORIGINS[task_id][1].encode(), origins[key].encode())
    return data


def deployments(environment: Mapping[str, str]) -> dict[str, str]:
    """The origin of each app that a `CUA_GYM_<APP>_URL` variable points at a deployment."""
    origins = {}
    for name, value in environment.items():
        if (found := re.fullmatch(r"CUA_GYM_(\w+)_URL", name)) and value.strip():
            origin = value.strip().rstrip("/")
            if not re.fullmatch(r"https?://(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::[0-9]{1,5})?", origin, re.ASCII):
                raise InputError(
                    f"{name} is {value!r}: give an origin with no path, such as http://127.0.0.1:8000"
                )
            origins[app_key(found[1])] = origin
    return origins


def deployment_variables() -> dict[str, str]:
    """Return this process's `CUA_GYM_` variables, for one that does not inherit them."""
    return {name: value for name, value in os.environ.items() if name.startswith("CUA_GYM_")}
