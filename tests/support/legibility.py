"""How legible each text of a page is, measured in its screenshot."""

import io

from PIL import Image

from cuakit.apps.looks.colors import Color

# Each text that is on top at its middle, with its box, and the share of it that is not cut off.
_TEXTS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
  for (let number = 0, node; (node = walker.nextNode()); number++) {
    const range = document.createRange(), parent = node.parentElement;
    range.selectNodeContents(node);
    const box = range.getClientRects()[0];
    if (!box || !/\\w\\w/.test(node.data) || box.left < 0 || box.top < 0 || box.bottom > innerHeight) continue;
    const right = Math.min(box.right, parent.getBoundingClientRect().right, innerWidth);
    const points = [box.top + 3, box.bottom - 3].map((y) => document.elementFromPoint((box.left + right) / 2, y));
    if (right - box.left > 8 && points.every((each) => each === parent))
      found.push([`${number} ${parent.tagName}.${parent.className} ${node.data.trim().slice(0, 30)}`, [box.left, box.top + 2, right, box.bottom - 2]]);
  }
  return found;
}"""


def _contrast(picture):
    """The ratio between a box's commonest colour, and the one that differs from it most."""
    counts = picture.getcolors(picture.width * picture.height)
    ground, *others = (
        Color(tuple(part / 255 for part in rgb)).luminance + 0.05 for _, rgb in sorted(counts, reverse=True)
    )
    return max((max(ground, other) / min(ground, other) for other in others), default=1)


async def contrasts(env):
    """The contrast of each text on the screen of an `AsyncEnv` that takes screenshots."""
    page = env._current.episode.surface._tabs.active.page
    screen = Image.open(io.BytesIO(env.observation.screenshot)).convert("RGB")
    return {
        name: _contrast(screen.crop([round(side) for side in box]))
        for name, box in await page.evaluate(_TEXTS)
    }


def faded(before, after):
    """The texts that a look has made hard to read."""
    return {
        name: round(after[name], 1)
        for name in before.keys() & after.keys()
        if after[name] < min(2.5, before[name] * 0.7)
    }
