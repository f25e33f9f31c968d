"""The emoji that pickers offer, with the short names that people type between colons."""

from __future__ import annotations

_LIST = """
👍 thumbs_up 👎 thumbs_down ❤️ heart 👀 eyes ✅ white_check_mark 🎉 tada 🚀 rocket 🔥 fire 🙏 pray 👏 clap
🙌 raised_hands 💯 100 😀 grinning 😄 smile 😊 blush 🙂 slightly_smiling_face 😂 joy 😉 wink 😍 heart_eyes
😎 sunglasses 🤔 thinking 😮 open_mouth 😢 cry 😡 rage 😅 sweat_smile 🥳 partying_face 🤒 sick 😴 sleeping
👋 wave 👌 ok_hand 💪 muscle 🤝 handshake ⭐ star 🌟 glowing_star ✨ sparkles ⚡ zap 💡 bulb ⚠️ warning ❌ x
❓ question ❗ exclamation ➕ plus ✔️ check_mark 🚨 siren 🚧 construction 🛑 stop 🔴 red_circle 🟡 yellow_circle
🟢 green_circle 🔵 blue_circle 🎯 dart 🏆 trophy 💬 speech_balloon 📣 megaphone 📢 loudspeaker 🔔 bell 📌 pushpin
📎 paperclip 🔗 link 📝 memo 📄 page 📋 clipboard 📁 folder 🗂️ card_index 📚 books 📖 book 📓 notebook 📅 calendar
🗓️ spiral_calendar ⏰ alarm_clock ⏳ hourglass 📊 bar_chart 📈 chart_up 📉 chart_down 💰 money_bag 💳 credit_card
💼 briefcase 📦 package 📧 email 📞 telephone 💻 computer 📱 phone 🔧 wrench 🛠️ tools ⚙️ gear 🔒 lock 🔑 key
🔍 magnifier 🐛 bug 🧪 test_tube 🔬 microscope 🤖 robot 🧠 brain 🎨 art 🎓 graduation_cap 🎧 headphones 🎁 gift
🎂 birthday 👥 people 🏠 house 🏢 office 🏖️ beach 🌴 palm_tree ✈️ airplane 🚌 bus 🚗 car 🗺️ map 🌍 earth 🌱 seedling
☀️ sun 🌙 moon ☕ coffee 🍕 pizza 🍔 burger 🌮 taco 🍽️ meal 🏃 runner 🐶 dog 🐱 cat
""".split()
EMOJI: dict[str, str] = dict(zip(_LIST[::2], _LIST[1::2], strict=True))  # each one's name
_BY_NAME = {name: emoji for emoji, name in EMOJI.items()} | {
    "+1": "👍",
    "thumbsup": "👍",
    "-1": "👎",
    "thumbsdown": "👎",
    "check": "✅",
    "heavy_check_mark": "✔️",
    "party": "🎉",
    "laugh": "😄",
    "thinking_face": "🤔",
}


def emoji_of(text: str) -> str:
    """Return the emoji that a name such as `tada` or `:+1:` stands for. Any other text is returned as it is."""
    return _BY_NAME.get(text.strip(":").lower(), text)


def emoji_name(emoji: str) -> str:
    """Return an emoji's name in words, or "" if it has none here."""
    return EMOJI.get(emoji, "").replace("_", " ")


def find_emoji(query: str) -> list[tuple[str, str]]:
    """Return each emoji whose name holds `query`, with its name. A pasted emoji is offered as it is."""
    query = query.strip()
    if query and not any(char.isalpha() for char in query) and not query.isascii():
        return [(query, emoji_name(query))]
    needle = query.strip(":").lower().replace(" ", "_")
    found = dict.fromkeys(emoji for name, emoji in _BY_NAME.items() if needle in name)
    return [(emoji, emoji_name(emoji)) for emoji in found]
