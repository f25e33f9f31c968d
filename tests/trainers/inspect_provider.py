"""An Inspect provider that forwards to the tests' chat server. Inspect's own needs OpenAI's package."""

import json

import httpx
from inspect_ai.model import (
    ChatCompletionChoice,
    ChatMessageAssistant,
    ModelAPI,
    ModelOutput,
    ModelUsage,
    modelapi,
)
from inspect_ai.tool import ToolCall


def _part(part):
    return {"text": part.text} if part.type == "text" else {"image_url": {"url": part.image}}


@modelapi("scripted")
class Scripted(ModelAPI):
    def __init__(self, model_name, base_url=None, api_key=None, config=None):
        super().__init__(model_name, base_url, api_key, [], config)

    async def generate(self, input, tools, tool_choice, config):
        request = config.model_dump(include={"temperature", "top_p"}) | {
            "messages": [
                {"role": each.role, "content": list(map(_part, each.content_list))} for each in input
            ],
            "tools": [tool.name for tool in tools],
        }
        async with httpx.AsyncClient(trust_env=False, timeout=None) as client:
            response = await client.post(self.base_url, json=request)
        if response.status_code == 400:
            return ModelOutput.from_content(self.model_name, response.text, stop_reason="model_length")
        said = response.raise_for_status().json()["choices"][0]["message"]
        calls = [
            ToolCall(call["id"], call["function"]["name"], json.loads(call["function"]["arguments"]))
            for call in said.get("tool_calls", ())
        ]
        message = ChatMessageAssistant(content=said["content"], tool_calls=calls or None)
        return ModelOutput(
            model=self.model_name,
            choices=[ChatCompletionChoice(message=message, stop_reason="stop")],
            usage=ModelUsage(input_tokens=90, output_tokens=10, total_tokens=100),
        )
