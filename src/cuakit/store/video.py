"""An episode as a film, made from its screenshots after it has ended. It needs the `video` extra."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import av
from PIL import Image, ImageDraw, ImageFont, ImageOps

from cuakit.core.files import atomic_write
from cuakit.formats.traces import Call, Trace, read_trace

VIDEO_FILE = "video.mp4"
_CAPTION = 40  # pixels
_MARK = "#e11d74"


def _draw(pen: ImageDraw.ImageDraw, call: Call) -> None:
    if call.box and min(call.box[2:]) > 0:
        x, y, width, height = call.box
        pen.rectangle((x, y, x + width, y + height), outline=_MARK, width=2)
    if call.point and call.end:
        pen.line([call.point, call.end], _MARK, 3)
    for point in filter(None, (call.point, call.end)):
        pen.ellipse((point[0] - 9, point[1] - 9, point[0] + 9, point[1] + 9), _MARK, "white", 3)


def _frames(trace: Trace, size: tuple[int, int]) -> Iterator[Image.Image]:
    """Each screen with the action that was taken on it, then the last one."""
    font = ImageFont.load_default(18)
    scenes = [
        (step.before.image, step.calls, f"{step.id}. {'; '.join(map(str, step.calls)) or step.error}")
        for step in trace.steps
    ]
    ending = f"{trace.extra.get('outcome')}, reward {trace.extra.get('reward')}"
    for path, calls, caption in (*scenes, (trace.last.image, [], ending)):
        if path is None:
            continue
        frame = Image.new("RGB", size, "#111827")
        with Image.open(path) as picture:
            frame.paste(ImageOps.contain(picture, (size[0], size[1] - _CAPTION)))
        pen = ImageDraw.Draw(frame)
        for call in calls:
            _draw(pen, call)
        pen.rectangle((0, size[1] - _CAPTION, *size), "#111827")
        pen.text((12, size[1] - _CAPTION + 9), _one_line(caption), "white", font)
        yield frame


def _one_line(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text[:300])


def write_video(folder: Path) -> None:
    """Write the video, with a second for each step. An episode that never showed a page has none."""
    trace = read_trace(folder / "trajectory.json")
    if not (trace.first.image and trace.size):
        return
    width, height = (int(side) + int(side) % 2 for side in trace.size)  # H.264 wants even sides
    with atomic_write(folder / VIDEO_FILE) as file, av.open(file, "w", format="mp4") as film:
        stream = film.add_stream("h264", rate=1, options={"preset": "veryfast", "threads": "1"})
        stream.width, stream.height, stream.pix_fmt = width, height + _CAPTION, "yuv420p"
        for frame in _frames(trace, (width, height + _CAPTION)):
            film.mux(stream.encode(av.VideoFrame.from_image(frame)))  # type: ignore[no-untyped-call]
        film.mux(stream.encode())
