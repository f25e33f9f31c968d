"""Any server that speaks OpenAI's chat completions: vLLM, llama.cpp, Ollama and the like."""

from __future__ import annotations

from typing import Any

from cuakit.agents import tools
from cuakit.agents.formats import markup
from cuakit.agents.models import model, replies
from cuakit.core.actions import Turn
from cuakit.core.errors import ActionError
from cuakit.core.observation import Observation
from cuakit.llm.client import split_thinking
from cuakit.llm.compatible import content_part, first_choice
from cuakit.llm.openai import refusals

Message = dict[str, Any]
_PAGE_LIMIT = 24_000  # characters
_LEAST_PAGE = 1500
_BY_JSON = "\n".join(
    [
        'Each turn, reply with one JSON object, such as {"action": "click", "ref": "e12"}.',
        "The actions and their fields:",
        *(
            f"{name}({', '.join(tools.parameters(name)['properties'])}): {why}"
            for name, why in tools.PURPOSES.items()
        ),
    ]
)
_BY_QWEN = """The screen is 1000 by 1000, whatever its picture's size. Each turn, reply with one call, written as
<tool_call>{"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [500, 300]}}</tool_call>
The actions: left_click, right_click, middle_click, double_click, triple_click, mouse_move and left_click_drag
(coordinate); type (text); key (keys, a list); scroll and hscroll (pixels: wheel notches, positive is up or right);
wait (time); and, once the task is finished, terminate (status), or answer (text) to give an answer
or to say why the task cannot be done."""
_GUIDES = {
    "json": _BY_JSON,
    "qwen": _BY_QWEN,
    "functions": "Each turn, call one function. Call done to finish.",
}
_CUES = {
    "json": 'What is the next action? Reply with only a JSON object that has an "action" field.',
    "qwen": "What is the next action? Reply with one <tool_call>.",
    "functions": "Call the function for the next action.",
}
_FUNCTIONS = [
    {"type": "function", "function": {"name": name, "description": why, "parameters": tools.parameters(name)}}
    for name, why in tools.PURPOSES.items()
]


def _tokens(reply: Any, choice: Any) -> dict[str, list[Any]]:
    """Return the token ids. vLLM has the prompt's on the reply, and SGLang on the choice."""
    tokens = {
        "prompt_token_ids": getattr(reply, "prompt_token_ids", None)
        or getattr(choice, "prompt_token_ids", None),
        "completion_token_ids": getattr(choice, "token_ids", None)
        or getattr(choice, "response_token_ids", None),
        "logprobs": [token.logprob for token in (choice.logprobs and choice.logprobs.content) or ()],
    }
    return {name: values for name, values in tokens.items() if values}


class Compatible(model.ModelAgent):
    def __init__(self, provider: model.Provider) -> None:
        super().__init__(provider)
        self._history: list[Message] = []
        self._call_ids: list[str] = []
        self._screens: list[Message] = []
        self._seen = Observation()
        self._page_limit = _PAGE_LIMIT

    def tell(self, seen: Observation) -> None:
        self._seen = seen
        outcome = "Failed." if seen.error else "Done."
        self._history += [
            {"role": "tool", "tool_call_id": call, "content": outcome} for call in self._call_ids
        ]
        # A small model carries on from the last thing that it read, so that is the task and what to reply.
        page = tools.as_text(seen, self._page_limit)
        text = f"{page}\n\nTask: {seen.instruction}\n\n{_CUES[self.config.tool]}".strip()
        content = [content_part(seen.screenshot), content_part(text)] if seen.screenshot else text
        self._screens.append({"role": "user", "content": content})
        self._history.append(self._screens[-1])
        self._forget(self.outdated(self._screens))
        self._keep_to_image_limit()

    @staticmethod
    def _forget(screens: list[Message]) -> None:
        for old in screens:
            old["content"] = "(An earlier view of the page.)"

    def _keep_to_image_limit(self) -> None:
        if most := self._provider.most_images:
            self._forget(self._screens[:-most])
            del self._screens[:-most]

    def drop_image(self) -> bool:
        if len(self._screens) == 1:
            return False
        self._provider.most_images = len(self._screens) - 1
        self._keep_to_image_limit()
        return True

    def shorten(self) -> bool:
        """Drop the earlier turns first, and then more and more of the page."""
        if len(self._history) == 1:
            self._page_limit = min(self._page_limit, len(self._seen.dom or "")) // 2
        self._history, self._screens, self._call_ids = [], [], []
        self.tell(self._seen)
        return self._page_limit >= _LEAST_PAGE

    async def ask(self) -> Turn:
        config = self.config
        options: dict[str, Any] = {"tools": _FUNCTIONS} if config.tool == "functions" else {}
        options |= {"logprobs": True} if config.logprobs else {}
        with refusals():
            reply = await self.client.chat.completions.create(
                model=config.name,
                messages=[
                    {"role": "system", "content": f"{model.SYSTEM}\n{_GUIDES[config.tool]}"},
                    *self._history,
                ],
                max_tokens=config.max_tokens,
                extra_body=({"return_token_ids": True} if config.logprobs else {}) | config.extra_body,
                **options,
            )
        choice, used = first_choice(reply), reply.usage
        whole = choice.finish_reason not in ("length", "content_filter")
        refused = choice.finish_reason == "content_filter" or getattr(choice.message, "refusal", None)
        calls = (choice.message.tool_calls or []) if whole else []
        thought, said = split_thinking(choice.message.content or "")
        asides = (getattr(choice.message, name, None) for name in ("reasoning", "reasoning_content"))
        thought = next(filter(None, asides), thought)
        text = said if calls or not whole or replies.has_action(said) else markup.with_call(thought, said)
        self._remember(text, calls)
        try:
            actions, error = (self._actions(calls, text), None) if whole else ([], model.CUT_OFF)
        except ActionError as unparsable:
            actions, error = [], str(unparsable)
        cached = used and used.prompt_tokens_details and used.prompt_tokens_details.cached_tokens
        return Turn(
            actions,
            "qwen" if config.tool == "qwen" else "canonical",
            message=text,
            reasoning=thought,
            error=error,
            usage=self.usage(used.prompt_tokens or 0, used.completion_tokens or 0, cached or 0)
            if used
            else {},
            tokens=_tokens(reply, choice),
            stop_reason=choice.finish_reason,
            ends=model.REFUSAL if refused else None,
        )

    def _remember(self, text: str, calls: list[Any]) -> None:
        self._call_ids = [call.id for call in calls]
        sent_back = [call.model_dump(exclude_none=True) for call in calls]
        for call in sent_back:
            call["function"]["arguments"] = replies.valid_arguments(call["function"].get("arguments"))
        self._history.append(
            {"role": "assistant", "content": text} | ({"tool_calls": sent_back} if calls else {})
        )

    def _actions(self, calls: list[Any], text: str) -> list[Any]:
        if self.config.tool == "qwen":
            return [{"arguments": call.function.arguments} for call in calls] or [text]
        called = [replies.function_as_action(call.function.name, call.function.arguments) for call in calls]
        return called or replies.actions_in(text)
