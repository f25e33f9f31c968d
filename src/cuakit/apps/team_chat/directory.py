"""The people of a workspace."""

from cuakit.apps.team_chat.state import site
from cuakit.apps.web import Ctx, Items, Record


def person(state: Record, user_id: str) -> Record | None:
    """Profile changes are stored on `currentUser` alone, so it wins over its entry in `users`."""
    found: Record | None = state.users.get(user_id)
    return state.currentUser if user_id == state.currentUser.userId else found


def name_of(state: Record, user_id: str) -> str:
    user = person(state, user_id)
    if user is None:
        return site.title if user_id in ("", "system") else "Unknown user"
    return user.displayName or f"{user.firstName} {user.lastName}".strip() or "Unknown user"


def others(state: Record, record: Record) -> list[str]:
    """Who is in a chat or a call, besides the user."""
    return [user_id for user_id in record.participants if user_id != state.currentUser.userId]


def colleagues(state: Record) -> list[Record]:
    found = (user for user in state.users if user.userId != state.currentUser.userId)
    return sorted(found, key=lambda user: user.displayName.casefold())


def picked(ctx: Ctx) -> list[str]:
    """Who is ticked in the form's list of people, in the order of `users`."""
    ticked = ctx.form.many("people")
    return list(dict.fromkeys(user.userId for user in ctx.state.users if user.userId in ticked))


def repick(ctx: Ctx, members: Items) -> None:
    """Make a list of ids follow the ticks. Those whom the form does not offer, such as the user, stay."""
    ticked, offered = picked(ctx), {user.userId for user in colleagues(ctx.state)}
    members.remove_where(lambda member: member in offered and member not in ticked)
    for user_id in ticked:
        members.add(user_id)


site.helpers.update(person=person, name_of=name_of, others=others, colleagues=colleagues)
