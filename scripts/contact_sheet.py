"""Draws docs/apps.jpg, one screen of each built-in web app, and docs/looks.jpg. It needs Pillow.

python scripts/contact_sheet.py
"""

import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import cuakit
from cuakit.agents.reference import Reference
from cuakit.apps import registry
from cuakit.apps.builtin import WEB_APPS
from cuakit.apps.spec import AppSpec
from cuakit.compile.sources import all_sources

ROOT = Path(__file__).parent.parent
COLUMNS, WIDTH, HEIGHT, GAP, CAPTION = 5, 480, 300, 14, 34
IN_LOOKS = ("mail", "crm", "kanban", "food_delivery")


def fullest_screen(app: AppSpec, look: int = 0) -> Image.Image:
    """Return the screen with the most controls in view, of those that one of the app's tasks passes through."""
    sources = sorted(
        all_sources(ROOT / "tasks" / app.name), key=lambda each: len(each.build().task.reference)
    )
    source = sources[len(sources) // 2]
    with cuakit.Env(ROOT / "tasks", config=app.config, look=look) as env:
        screens, agent = [env.reset(source.id)], Reference(source.build().task.reference)
        while (action := agent.next_action(screens[-1]))["action"] != "done":
            screens.append(env.step(action))
    fullest = max(screens, key=lambda seen: sum(bool(element.point) for element in seen.elements))
    return Image.open(io.BytesIO(fullest.screenshot or b"")).resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS)


def draw(name: str, screens: dict[str, Image.Image]) -> None:
    across, down = WIDTH + GAP, HEIGHT + CAPTION + GAP
    sheet = Image.new("RGB", (COLUMNS * across + GAP, -(-len(screens) // COLUMNS) * down + GAP), "#e9ecf1")
    for number, (caption, screen) in enumerate(screens.items()):
        x, y = GAP + number % COLUMNS * across, GAP + number // COLUMNS * down
        sheet.paste(screen, (x, y + CAPTION))
        ImageDraw.Draw(sheet).text((x, y + 2), caption, "#1c2430", ImageFont.load_default(24))
    sheet.save(ROOT / "docs" / name, quality=82, optimize=True)


def main() -> None:
    draw("apps.jpg", {app.name: fullest_screen(app) for app in WEB_APPS})
    apps = [registry.get(name) for name in IN_LOOKS]
    looks = [(app, column and column + 4 * row) for row, app in enumerate(apps) for column in range(COLUMNS)]
    draw("looks.jpg", {f"{app.name}, look {look}": fullest_screen(app, look) for app, look in looks})


if __name__ == "__main__":
    main()
