"""The catalog of `photo_feed`: other people's posts, and the users who posted them."""

from __future__ import annotations

from typing import Any

from cuakit.authoring import (
    Step,
    any_of,
    click,
    containing,
    created,
    element,
    fill,
    point,
    removed,
    text,
    value,
)
from cuakit.generate import (
    ELSEWHERE,
    Account,
    Catalog,
    Change,
    Choice,
    Day,
    Flag,
    Kind,
    Link,
    Note,
    Number,
    Place,
    Record,
    Start,
    Text,
    World,
)
from cuakit.generate.catalogs.shared import CITIES, ago, at, combined

ME = "user_admin"
HEART = "\u2764"
# They like and follow, and have no account in the state. The app shows each under this id.
FANS = combined(
    [f"{word}.{{}}" for word in "amber brisk calm dusty early misty quiet sunny".split()],
    "badger finch gecko hare lynx moth newt otter".split(),
)
FIRST_COMMENTS = ("What a view", "Which lens was this?", "Stunning as always", "I was there last fall")
LATER_COMMENTS = ("Adding this to my list", "Such a calm mood", "Print it big")
PHOTOS = ("Coffee cup", "Sleeping cat", "Bicycle", "Garden flowers")

EXPLORE = Place([click("link", "Explore")])
CHATS = Place([click("link", "Messages")])
SEARCH = Place([click("button", "Search")], leave=[click("button", "Close panel")])
DIALOG = element("dialog")


def opened(post: Record) -> Place:
    return Place([click("link", post.name)], EXPLORE)


def _profile(user: Record) -> Place:
    return Place([*SEARCH.enter, click("link", user.name, within=element("complementary", "Search"))])


def _chat(user: Record) -> Place:
    return Place([click("link", user.name)], CHATS)


# The counts lie three apart, so that following someone changes no comparison.
FOLLOWERS = Number(
    "followers",
    range(5, len(FANS), 3),
    shown=lambda user: SEARCH,
    above="with more than {value} followers",
    below="with fewer than {value} followers",
    most="with the most followers",
    least="with the fewest followers",
)
VERIFIED = Flag("verified", shown=lambda user: SEARCH, yes="verified {noun}", no="without a verified badge")
FOLLOWED = Flag("followed", shown=_profile, yes="that I follow", no="that I don't follow", share=0.6)
USER = Kind(
    "user",
    nouns=("user", "users"),
    scope="in my chats",
    names=combined(("{}snaps", "{}roams", "{}frames"), ("juno", "milo", "odie", "pia", "remy")),
    name_is="username",
    is_person=True,
    called=("the user “{name}”", "@{name}"),
    listed=lambda user: CHATS,
    fields=[
        FOLLOWERS,
        VERIFIED,
        FOLLOWED,
        Note(
            "bio",
            ("Chasing good light.", "Weekend wanderer.", "Old cameras, new places."),
            shown=_profile,
            of="the {noun} given in the bio of {it}",
        ),
    ],
    count=(5, 7),
)

AUTHOR = Link(
    "author",
    USER,
    noun="author",
    shown=opened,
    that=("by @{value}", "from @{value}"),
    through="by {it}",
    ask=("Who posted {it}?", "Which user is the author of {it}?"),
    of="the author of {it}",
)
LOCATION = Choice(
    "location",
    CITIES[:5],
    noun="location",
    shown=opened,
    that=("taken in {value}", "with the location {value}"),
    ask=("What is the location of {it}?", "Where was {it} taken?"),
    of="the location of {it}",
)
LIKES = Number(
    "likes",
    range(4, len(FANS), 2),
    above="with more than {value} likes",
    below="with fewer than {value} likes",
    most=("most-liked {noun}", "with the most likes"),
    least="with the fewest likes",
    ask="What is the like count of {it}?",
    total="What is the combined like count of {it}?",
)
POSTED = Day(
    "posted",
    range(-45, -1),
    shown=opened,
    above="dated after {value}",
    below="dated before {value}",
    most=("newest {noun}", "most recent {noun}"),
    least="oldest {noun}",
    ask="On what date was {it} published?",
)
LIKED = Flag("liked", shown=opened, yes="that I have liked", no="that I have not liked")
SAVED = Flag("saved", shown=opened, yes="that I have saved", no="that I have not saved")
POST = Kind(
    "post",
    nouns=("post", "posts"),
    names=combined(
        ("{} at daybreak", "{} in the mist", "{} before a storm", "{} by moonlight"),
        ("Summit", "Forest", "Skyline", "Meadow", "Dunes"),
    ),
    name_is="caption",
    called=("the post “{name}”", "the post captioned “{name}”"),
    listed=lambda post: EXPLORE,
    fields=[AUTHOR, LOCATION, LIKES, POSTED, LIKED, SAVED],
    count=(8, 12),
)
PHOTO = Choice("photo", PHOTOS, noun="photo")
PRAISE = Text(
    "words",
    ("Beautiful shot", "Love the colors here", "This made my day", "Perfect timing", "More of these, please"),
    noun="wording",
)
ACCOUNT = Account()


def _me_in(name: str, path: str, *, to: bool) -> dict[str, Any]:
    return value(name, f'{path}/"{ME}"', ME) if to else removed(name, f'{path}/"{ME}"')


def _toggle(post: Record, button: str, key: str, *, to: bool) -> Change:
    check = _me_in(f"“{post.name}” has its {key} changed", f"posts/{post.id}/{key}", to=to)
    return Change(opened(post), [click("button", button)], [check])


@POST.operation("like {it}", "give {it} a like", needs={LIKED: False}, touches=[LIKES])
def like(post: Record) -> Change:
    return _toggle(post, "Like", "likes", to=True)


@POST.operation("unlike {it}", "take my like off {it}", needs={LIKED: True}, touches=[LIKES])
def unlike(post: Record) -> Change:
    return _toggle(post, "Like", "likes", to=False)


@POST.operation("save {it}", "add {it} to my saved posts", "bookmark {it}", needs={SAVED: False})
def save(post: Record) -> Change:
    return _toggle(post, "Save", "saved", to=True)


@POST.operation("remove {it} from my saved posts", "unsave {it}", needs={SAVED: True})
def unsave(post: Record) -> Change:
    return _toggle(post, "Save", "saved", to=False)


def _comment(post: Record, steps: list[Step], words: str, expected: dict[str, Any]) -> Change:
    check = created(
        f"posts/{post.id}/comments", point(f"“{post.name}” has the words", {"userId": ME} | expected)
    )
    return Change(opened(post), [*steps, fill("Add a comment", words), click("button", "Post")], [check])


def _on_first_comment(button: str) -> Step:
    return click("button", button, within=element("listitem", "Comment by", nth=0))


@POST.operation(
    "comment “{words}” on {it}",
    "leave the comment “{words}” on {it}",
    takes=[PRAISE],
    indirect="comment on {it} with {words}",
)
def comment(post: Record, words: str) -> Change:
    return _comment(post, [], words, {"text": text(words), "replyToId": None})


@POST.operation(
    "reply “{words}” to the first comment on {it}",
    "answer the first comment on {it} with the reply “{words}”",
    takes=[
        Text(
            "words",
            ("I thought the same", "Well said", "Tell me about it", "Right there with you"),
            noun="wording",
        )
    ],
    indirect="reply to the first comment on {it} with {words}",
)
def reply(post: Record, words: str) -> Change:
    # The app starts a reply with the commenter's handle, which may stay or go.
    expected = {"text": containing(words), "replyToId": f"first-{post.id}"}
    return _comment(post, [_on_first_comment("Reply")], words, expected)


@POST.operation("like the first comment on {it}", "give a like to the first comment under {it}")
def like_comment(post: Record) -> Change:
    path = f"posts/{post.id}/comments/first-{post.id}/likes"
    check = _me_in(f"the first comment on “{post.name}” is liked", path, to=True)
    return Change(opened(post), [_on_first_comment("Like comment")], [check])


def _sent(user: Record, expected: dict[str, Any]) -> dict[str, Any]:
    message = {"conversationId": f"chat-{user.id}", "senderId": ME} | expected
    return created("messages", point(f"{user.name} has the message", message))


@POST.operation(
    "share {it} with @{author}",
    "send {it} to @{author} in a direct message",
    takes=[AUTHOR],
    indirect="share {it} with {author}",
)
def share(post: Record, author: Record) -> Change:
    steps = [click("button", "Share"), click("radio", author.name), click("button", "Send", within=DIALOG)]
    return Change(opened(post), steps, [_sent(author, {"sharedPostId": post.id})])


@USER.operation("follow {it}", "start following {it}", needs={FOLLOWED: False})
def follow(user: Record) -> Change:
    check = value(f"{user.name} is followed", f'users/{ME}/following/"{user.id}"', user.id)
    return Change(_profile(user), [click("button", "Follow")], [check])


@USER.operation("unfollow {it}", "stop following {it}", needs={FOLLOWED: True})
def unfollow(user: Record) -> Change:
    check = removed(f"{user.name} is not followed", f'users/{ME}/following/"{user.id}"')
    return Change(_profile(user), [click("button", "Following")], [check])


@USER.operation(
    "send the message “{words}” to {it}",
    "write “{words}” to {it} in a direct message",
    takes=[
        Text(
            "words",
            (
                "Up for a photo walk?",
                "Thanks for the tip",
                "Can I borrow your tripod?",
                "See you on Saturday",
            ),
            noun="wording",
        )
    ],
    indirect="send {it} a direct message with {words}",
)
def message(user: Record, words: str) -> Change:
    return Change(
        _chat(user), [fill("Message", words), click("button", "Send")], [_sent(user, {"text": text(words)})]
    )


@USER.operation("send a heart to {it}", "message {it} with just a heart")
def send_heart(user: Record) -> Change:
    check = _sent(user, {"text": any_of(HEART, f"{HEART}\ufe0f")})
    return Change(_chat(user), [click("button", "Send a heart")], [check])


def _picture(photo: str) -> dict[str, Any]:
    return containing(photo.replace(" ", "-"))


@USER.operation(
    "send my “{photo}” photo to {it}",
    "message {it} the photo “{photo}” from my library",
    takes=[PHOTO],
    indirect="send {it} {photo}",
)
def send_photo(user: Record, photo: str) -> Change:
    steps = [click("button", "Send a photo"), click("radio", photo), click("button", "Send", within=DIALOG)]
    return Change(_chat(user), steps, [_sent(user, {"imageUrl": _picture(photo)})])


@ACCOUNT.operation(
    "publish my “{photo}” photo as a new post, captioned “{caption}” and located in {location}",
    "make a post from the photo “{photo}”, using the caption “{caption}” and the location {location}",
    takes=[
        LOCATION,
        PHOTO,
        Text("caption", ("Small joys", "Sunday so far", "Could not resist", "An old favorite")),
    ],
    indirect="publish my “{photo}” photo as a new post captioned “{caption}”, and give the post {location}",
    adds=[POST],
)
def create_post(account: Record, location: str, photo: str, caption: str) -> Change:
    steps = [
        click("button", "Create"),
        click("radio", photo),
        fill("Caption", caption),
        fill("Location", location),
    ]
    check = created(
        "posts",
        point("there is a post with the caption", {"userId": ME, "caption": text(caption)}),
        point("it has the photo", {"images": [_picture(photo)]}),
        point("it has the location", {"location": text(location)}),
    )
    return Change(ELSEWHERE, [*steps, click("button", "Share", within=DIALOG)], [check])


def _edit_profile(label: str, words: str, expected: Any) -> Change:
    steps = [
        click("button", "More"),
        click("menuitem", "Edit profile"),
        fill(label, words),
        click("button", "Submit"),
    ]
    key = label.lower()
    return Change(ELSEWHERE, steps, [value(f"the profile has its new {key}", f"users/{ME}/{key}", expected)])


@ACCOUNT.operation(
    "change my bio to “{bio}”",
    "replace the bio on my profile with “{bio}”",
    takes=[
        Text(
            "bio",
            ("Learning to see", "Shoots mostly at dawn", "Collector of skies", "Back on film"),
            noun="wording",
        )
    ],
    indirect="replace my bio with {bio}",
)
def set_bio(account: Record, bio: str) -> Change:
    return _edit_profile("Bio", bio, text(bio))


@ACCOUNT.operation(
    "set the website on my profile to {site}",
    "add {site} to my profile as my website",
    takes=[Text("site", combined(("{}.example.com",), ("prints", "darkroom", "portfolio")), noun="website")],
    indirect="put {site} in the website field of my profile",
)
def set_website(account: Record, site: str) -> Change:
    return _edit_profile("Website", site, any_of(text(site), text(f"https://{site}")))


def _crowd(world: World, count: int, *, with_me: bool) -> list[str]:
    return [*world.rng.sample(FANS, count - with_me), *[ME] * with_me]


def _user(user: Record) -> dict[str, Any]:
    return {
        "id": user.id,
        "username": user.name,
        "name": user.name.title(),
        "bio": user.bio,
        "isVerified": user.verified,
        "followers": _crowd(user.world, user.followers, with_me=user.followed),
        "following": _crowd(user.world, 3 + user.number, with_me=False),
    }


def _post(post: Record) -> dict[str, Any]:
    rng = post.world.rng
    writers = rng.sample([user for user in post.world[USER] if user is not post.author], 2)
    remarks = {"first": rng.choice(FIRST_COMMENTS), "later": rng.choice(LATER_COMMENTS)}
    return {
        "id": post.id,
        "userId": post.author.id,
        "images": [f"https://images.example.com/{post.id}.jpg"],
        "caption": post.name,
        "location": post.location,
        "likes": _crowd(post.world, post.likes, with_me=post.liked),
        "saved": [ME] * post.saved,
        "comments": [
            {"id": f"{key}-{post.id}", "userId": writer.id, "text": words, "likes": []}
            | {"created": at(post.posted, hour)}
            for (key, words), writer, hour in zip(remarks.items(), writers, (12, 15), strict=True)
        ],
        "created": at(post.posted),
    }


def state(world: World) -> dict[str, Any]:
    me, users = world.me, world[USER]
    mine = {
        "id": ME,
        "username": f"{me.first}_{me.last}".lower(),
        "name": me.name,
        "bio": "New around here",
        "followers": _crowd(world, 12, with_me=False),
        "following": [user.id for user in users if user.followed],
    }
    greetings = [
        {"id": f"hello-{user.id}", "conversationId": f"chat-{user.id}", "senderId": user.id, "type": "text"}
        | {
            "text": world.rng.choice(("Hi there!", "Long time no see", "Nice to meet you")),
            "created": ago(user.number),
        }
        for user in users
    ]
    return {
        "users": {ME: mine} | {user.id: _user(user) for user in users},
        "posts": [*map(_post, world[POST])],
        "savedPostIds": [post.id for post in world[POST] if post.saved],
        "conversations": [
            {"id": each["conversationId"], "participants": [ME, each["senderId"]], "unreadCount": 0}
            | {"lastMessage": each["text"], "lastMessageTime": each["created"]}
            for each in greetings
        ],
        "messages": greetings,
        "stories": [],
        "notifications": [],
    }


CATALOG = Catalog(
    kinds=[USER, POST, ACCOUNT],
    state=state,
    starts=[
        Start("/explore", EXPLORE, lambda world: world[POST][0].name),
        Start("/direct/inbox", CHATS, lambda world: world[USER][0].name),
    ],
    where="on Glint",
)
