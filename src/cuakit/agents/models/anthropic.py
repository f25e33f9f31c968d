"""Claude, through the Messages API and its computer or browser tools.

The conversation is only ever appended to: a change to an earlier turn voids the signatures of later thinking, and
the cache. The service itself clears old tool results.
"""

from __future__ import annotations

import json
import math
import re

from cuakit.agents.conversation import REFUSAL
from cuakit.agents.models import model
from cuakit.agents.models.claude_results import Block, results
from cuakit.core.actions import Turn
from cuakit.core.errors import InputError
from cuakit.core.observation import Observation
from cuakit.llm.anthropic import block, refusals
from cuakit.llm.config import ModelConfig

_BETAS = {
    "computer_20241022": "computer-use-2024-10-22",
    "computer_20250124": "computer-use-2025-01-24",
    "computer_20251124": "computer-use-2025-11-24",
}
_CLEARING_BETA = "context-management-2025-06-27"
# In tokens. Clearing costs a new cache entry, so it waits until there is much to clear.
_CLEAR_FROM, _CLEAR_AT_LEAST = 60_000, 20_000
_CACHE = {"type": "ephemeral"}
_PATCH = 28  # pixels along each side of one image token
# The longest side and the most tokens of an image that is not shrunk.
_LARGE_IMAGES, _SMALL_IMAGES = (2576, 4784), (1568, 1568)
_TAKES_LARGE_IMAGES = re.compile(r"opus-4-[7-9]|claude-[a-z]+-[5-9]")
_ENDINGS = {"refusal": REFUSAL, "model_context_window_exceeded": model.OVERFLOW}
_STEPS_RECALLED = 60


class Claude(model.ModelAgent):
    def __init__(self, provider: model.Provider) -> None:
        super().__init__(provider)
        self._messages: list[Block] = []
        self._calls: list[Block] = []
        self._steps: list[str] = []  # what was said and called, for a conversation that must start again
        self._seen = Observation()

    @staticmethod
    def check_screen(config: ModelConfig, size: tuple[int, int]) -> None:
        large = config.tool not in _BETAS or _TAKES_LARGE_IMAGES.search(config.name)
        side, tokens = _LARGE_IMAGES if large else _SMALL_IMAGES
        if max(size) > side or math.ceil(size[0] / _PATCH) * math.ceil(size[1] / _PATCH) > tokens:
            raise InputError(
                f"a {size[0]}x{size[1]} screenshot is too large for {config.name}, which would refuse or shrink it "
                f"(at most {side} pixels a side and {tokens} image tokens): lower --viewport or --scale"
            )

    def tell(self, seen: Observation) -> None:
        self._seen = seen
        if self._calls:
            content = results(self._calls, seen)
        else:
            content = [block(seen.error or seen.instruction), block(seen.screenshot or b"")]
        self._messages.append({"role": "user", "content": content})

    def shorten(self) -> bool:
        """Start a new conversation, since clearing old results does not shrink the request itself."""
        if len(self._messages) == 1:
            return False
        steps = "\n".join(self._steps[-_STEPS_RECALLED:])
        recap = f"{self._seen.instruction}\n\nYou have already begun. Your latest steps were:\n{steps}"
        self._messages = [{"role": "user", "content": [block(recap), block(self._seen.screenshot or b"")]}]
        return True

    def _tool(self) -> Block:
        tool, (width, height) = self.config.tool, self._seen.size
        if tool not in _BETAS:
            return {"type": f"{tool}_20260801"}
        zoom = {"enable_zoom": True} if tool == "computer_20251124" else {}
        return {
            "type": tool,
            "name": "computer",
            "display_width_px": width,
            "display_height_px": height,
            **zoom,
        }

    def _clearing(self) -> Block:
        return {
            "type": "clear_tool_uses_20250919",
            "trigger": {"type": "input_tokens", "value": _CLEAR_FROM},
            "clear_at_least": {"type": "input_tokens", "value": _CLEAR_AT_LEAST},
            # The results of the last batch have not been read yet.
            "keep": {"type": "tool_uses", "value": max(self.config.keep_screens, len(self._calls))},
        }

    async def ask(self) -> Turn:
        config = self.config
        with refusals():
            reply = await self.client.beta.messages.create(
                model=config.name,
                max_tokens=config.max_tokens,
                system=[block(self.system_prompt) | {"cache_control": _CACHE}],
                tools=[self._tool()],
                messages=self._messages,
                cache_control=_CACHE,
                context_management={"edits": [self._clearing()]},
                betas=[_CLEARING_BETA, *filter(None, [_BETAS.get(config.tool)])],
                extra_body=config.extra_body,
            )
        blocks = [each.model_dump(mode="json", by_alias=True, exclude_none=True) for each in reply.content]
        message = "\n".join(each["text"] for each in blocks if each["type"] == "text")
        whole = reply.stop_reason in ("end_turn", "tool_use", "stop_sequence")
        kept = blocks if whole else []
        self._messages.append(
            {"role": "assistant", "content": kept or [block(message.strip() or "(No reply.)")]}
        )
        self._calls = [each for each in kept if each["type"] == "tool_use"]
        self._steps += [message[:500]] * bool(message)
        self._steps += [f"{call['name']} {json.dumps(call['input']):.300}" for call in self._calls]
        used = reply.usage
        cached, written = used.cache_read_input_tokens or 0, used.cache_creation_input_tokens or 0
        return self.turn(
            self._calls,
            "anthropic",
            whole=whole,
            stop_reason=reply.stop_reason,
            ends=_ENDINGS.get(reply.stop_reason),
            message=message,
            reasoning="\n".join(each["thinking"] for each in blocks if each["type"] == "thinking"),
            usage=self.usage(used.input_tokens + cached + written, used.output_tokens, cached, written),
        )
