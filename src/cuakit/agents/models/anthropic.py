"""Claude, through the Messages API and its computer or browser tools."""

from __future__ import annotations

import base64
import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Any

import anthropic

from cuakit.agents.agent import Turn
from cuakit.agents.models import model
from cuakit.agents.models.config import ModelConfig
from cuakit.browser.observation import Observation

Block = dict[str, Any]
_BETAS = {
    "computer_20241022": "computer-use-2024-10-22",
    "computer_20250124": "computer-use-2025-01-24",
    "computer_20251124": "computer-use-2025-11-24",
}
_MAX_PAGE = 50_000
_MAX_FOUND = 20


def _text(text: str) -> Block:
    return {"type": "text", "text": text}


def _answer(call: Block, seen: Observation) -> str:
    given = call["input"]
    page = re.sub(r"(?m)^( *)\[e([0-9]+)\]", r"\1[ref_\2]", seen.dom or "")[:_MAX_PAGE]
    match given.get("action") or call["name"]:
        case "cursor_position":
            return f"X={seen.cursor[0]}, Y={seen.cursor[1]}"
        case "read_page" if given.get("filter") == "interactive":
            return (
                "\n".join(line for line in page.splitlines() if "[ref_" in line)
                or "The page has no controls."
            )
        case "read_page" | "get_page_text":
            return page or "The page is empty."
        case "find":
            words = set(re.findall(r"\w+", str(given.get("query")).casefold()))
            scored = [
                (len(words & set(re.findall(r"\w+", f"{e.role} {e.name}".casefold()))), e)
                for e in seen.elements
            ]
            best = [e for score, e in sorted(scored, key=lambda pair: -pair[0]) if score][:_MAX_FOUND]
            return "\n".join(f'[ref_{e.ref[1:]}] {e.role} "{e.name}"' for e in best) or "Nothing matches."
    return "Done."


@contextlib.contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except anthropic.APIStatusError as error:
        raise model.Refused(
            error.status_code, error.message, model.retry_after(error.response.headers)
        ) from None
    except anthropic.APIConnectionError as error:
        raise model.Refused(None, error.message) from None


def _part(part: str | bytes) -> Block:
    if isinstance(part, str):
        return _text(part)
    source = {"type": "base64", "media_type": model.media_type(part), "data": base64.b64encode(part).decode()}
    return {"type": "image", "source": source}


class Claude(model.ModelAgent):
    def __init__(self, provider: model.Provider) -> None:
        super().__init__(provider)
        self._messages: list[Block] = []
        self._calls: list[Block] = []
        self._screens: list[Block] = []
        self._size = (0, 0)

    @staticmethod
    def connect(config: ModelConfig) -> Any:
        return anthropic.AsyncAnthropic(api_key=config.key, max_retries=0, timeout=model.REQUEST_TIMEOUT)

    def tell(self, seen: Observation) -> None:
        self._size = seen.size
        screen = _part(seen.screenshot or b"")
        errors = model.errors_by_call(self._calls, "anthropic", seen)
        content = [self._result(call, error, seen) for call, error in zip(self._calls, errors, strict=True)]
        if content and not seen.error:
            content[-1]["content"].append(screen)
        else:
            content += [screen] if content else [_text(seen.error or seen.instruction), screen]
        self._messages.append({"role": "user", "content": content})
        self._screens.append(screen)
        for old in self.outdated(self._screens):
            old.clear()
            old.update(_text("(An earlier screenshot.)"))

    @staticmethod
    def _result(call: Block, error: str | None, seen: Observation) -> Block:
        result = {
            "type": "tool_result",
            "tool_use_id": call["id"],
            "content": [_text(error or _answer(call, seen))],
        }
        if toolset := call.get("toolset_name"):
            result["toolset_name"] = toolset
        if error:
            result["is_error"] = True
        elif toolset == "browser":
            tabs = [{"tab_id": t.id, "title": t.title, "url": t.url, "active": t.active} for t in seen.tabs]
            result["content"].append({"type": "browser_state", "tabs": tabs})
        return result

    def _tool(self) -> Block:
        tool = self.config.tool
        if tool not in _BETAS:
            return {"type": f"{tool}_20260801"}
        zoom = {"enable_zoom": True} if tool == "computer_20251124" else {}
        return {
            "type": tool,
            "name": "computer",
            "display_width_px": self._size[0],
            "display_height_px": self._size[1],
            **zoom,
        }

    async def answer(self, parts: Sequence[str | bytes]) -> str:
        with _refusals():
            reply = await self.client.messages.create(
                model=self.config.name,
                max_tokens=self.config.max_tokens,
                messages=[{"role": "user", "content": [_part(part) for part in parts]}],
            )
        return "\n".join(block.text for block in reply.content if block.type == "text")

    async def ask(self) -> Turn:
        config = self.config
        messages = self.client.beta.messages if config.tool in _BETAS else self.client.messages
        with _refusals():
            reply = await messages.create(
                model=config.name,
                max_tokens=config.max_tokens,
                system=model.SYSTEM + model.FINISH_BY_TEXT,
                tools=[self._tool()],
                messages=self._messages,
                cache_control={"type": "ephemeral"},
                extra_body=config.extra_body,
                **({"betas": [_BETAS[config.tool]]} if config.tool in _BETAS else {}),
            )
        blocks = [block.model_dump(mode="json", by_alias=True, exclude_none=True) for block in reply.content]
        self._messages.append({"role": "assistant", "content": blocks or [_text("(No reply.)")]})
        self._calls = [block for block in blocks if block["type"] == "tool_use"]
        cached, written = (
            reply.usage.cache_read_input_tokens or 0,
            reply.usage.cache_creation_input_tokens or 0,
        )
        return self.turn(
            self._calls,
            "anthropic",
            message="\n".join(block["text"] for block in blocks if block["type"] == "text"),
            reasoning="\n".join(block["thinking"] for block in blocks if block["type"] == "thinking"),
            usage=self.usage(
                reply.usage.input_tokens + cached + written, reply.usage.output_tokens, cached, written
            ),
            cut_off=reply.stop_reason in ("max_tokens", "pause_turn"),
        )
