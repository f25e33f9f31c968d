"""Any server that speaks OpenAI's chat completions: vLLM, llama.cpp, Ollama and the like."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from typing import Any

from cuakit.agents.conversation import Conversation
from cuakit.agents.models import model
from cuakit.core.actions import Turn
from cuakit.core.observation import Observation
from cuakit.llm.compatible import first_choice
from cuakit.llm.openai import refusals


class Compatible(model.ModelAgent):
    def __init__(self, provider: model.Provider) -> None:
        super().__init__(provider)
        assert provider.profile
        self._conversation = Conversation(
            provider.profile, system_prompt=self.config.system_prompt, keep_screens=self.config.keep_screens
        )
        self._seen = Observation()

    def tell(self, seen: Observation) -> None:
        self._seen = seen

    def drop_image(self) -> bool:
        if self._conversation.screens == 1:
            return False
        self._provider.most_images = self._conversation.screens - 1
        return True

    def shorten(self) -> bool:
        return self._conversation.shorten()

    async def ask(self) -> Turn:
        config, conversation = self.config, self._conversation
        conversation.most_images = self._provider.most_images
        request = await asyncio.to_thread(conversation.request, self._seen)  # it may resize a screenshot
        more: dict[str, Any] = {"max_tokens": config.max_tokens} | (
            {"logprobs": True} if config.logprobs else {}
        )
        extra = ({"return_token_ids": True} if config.logprobs else {}) | config.extra_body
        # A profile's fields need not be known to the client, so all but the messages go as they are.
        body = {name: value for name, value in request.items() if name != "messages"} | more | extra
        with refusals():
            reply = await self.client.chat.completions.create(
                model=config.name, messages=request["messages"], extra_body=body
            )
        first_choice(reply)
        turn = conversation.read(reply)
        counts = (int(turn.usage[f"{name}_tokens"]) for name in ("prompt", "completion", "cached"))
        usage = self.usage(*counts) if turn.usage else {}
        return replace(turn, usage=usage, request=request | body)
