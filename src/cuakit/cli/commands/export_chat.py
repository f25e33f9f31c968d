"""`cuakit export chat`: runs as chat-format steps, for fine-tuning."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from cuakit.agents.conversation import Conversation
from cuakit.agents.profiles import get_profile
from cuakit.cli.flags import COUNT, at_least
from cuakit.cli.training import add_export_flags, export, selected_episodes
from cuakit.core.errors import InputError
from cuakit.publish.training import chat, conversations


def add_flags(parser: ArgumentParser) -> None:
    add_export_flags(parser)
    add = parser.add_argument
    add("--pixels", action="store_true", help="leave out the page's text, and give points in place of refs")
    add(
        "--history", type=at_least(0), default=20, metavar="N", help="earlier steps in a prompt (default: 20)"
    )
    form = parser.add_mutually_exclusive_group().add_argument
    form("--profile", metavar="NAME", help="render the steps with this profile's prompt, history and replies")
    form(
        "--as-sent",
        action="store_true",
        help="write a model's requests and replies unchanged, malformed ones too",
    )
    add("--system-prompt", metavar="TEXT", help="with --profile, in place of its own")
    add("--keep-screens", type=COUNT, metavar="N", help="with --profile, in place of its own number")


def main(args: Namespace) -> int:
    if not args.profile and (args.system_prompt is not None or args.keep_screens):
        raise InputError("--system-prompt and --keep-screens go with --profile")
    selection, columns = selected_episodes(args), chat.COLUMNS
    if args.as_sent:
        rows, columns = conversations.as_sent(selection), conversations.AS_SENT_COLUMNS
    elif args.profile:
        if not (profile := get_profile(args.profile)).write:
            raise InputError(f"the profile {profile.name} cannot write replies: use another, such as json")
        new = partial(Conversation, profile, system_prompt=args.system_prompt, keep_screens=args.keep_screens)
        rows = conversations.rendered(selection, new, pixels=args.pixels)
    else:
        rows = chat.rows(selection, pixels=args.pixels, history=args.history)
    return export(args, "Computer-use steps in chat format", selection, columns, rows)
