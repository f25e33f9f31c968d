"""Plays one episode with browser-use, and a model on an OpenAI-compatible server.

pip install browser-use
cuakit run --agent command --command 'python with_browser_use.py --model NAME --base-url URL'
"""

import argparse
import asyncio
import json
import os
import sys
from typing import Any

# These must be set before the import, which reads some of them.
os.environ |= {
    "ANONYMIZED_TELEMETRY": "false",
    "BROWSER_USE_CLOUD_SYNC": "false",
    "BROWSER_USE_VERSION_CHECK": "false",
    "BROWSER_USE_CALCULATE_COST": "false",
}

from browser_use import Agent, Browser, ChatOpenAI, Tools
from browser_use.llm.exceptions import ModelProviderError
from openai import APIError


class Model(ChatOpenAI):
    """Tells a server that failed from a model that wrote nonsense. browser-use gives up quietly on both."""

    has_answered = False

    async def ainvoke(self, *args: Any, **kwargs: Any) -> Any:
        self.has_answered = False
        try:
            reply = await super().ainvoke(*args, **kwargs)
        except ModelProviderError as error:
            self.has_answered = not isinstance(error.__cause__, APIError)
            raise
        self.has_answered = True
        return reply


async def play(model: Model, *, use_vision: bool) -> dict[str, str]:
    browser = Browser(
        cdp_url=os.environ["CUAKIT_CDP_URL"],
        headless=False,  # or browser-use would replace the kit's viewport with its own
        highlight_elements=False,  # the marks would be in the kit's screenshots
        enable_default_extensions=False,
    )
    agent = Agent(
        task=os.environ["CUAKIT_INSTRUCTION"],
        llm=model,
        browser=browser,
        tools=Tools(exclude_actions=["search", "evaluate"]),
        use_vision=use_vision,
        use_judge=False,
        directly_open_url=False,  # an address in an instruction is data, not the page to start on
    )
    history = await agent.run()
    if not model.has_answered:
        sys.exit(f"No reply from the model: {next(filter(None, reversed(history.errors())), '')}")
    answer = history.final_result() if history.is_done() else None
    return {"text": answer or "", "status": "success" if history.is_successful() else "failure"}


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one episode with browser-use.")
    parser.add_argument("--model", required=True)
    parser.add_argument("--base-url", required=True)
    parser.add_argument("--no-vision", action="store_true", help="send the model no screenshots")
    args = parser.parse_args()
    model = Model(args.model, base_url=args.base_url, api_key=os.environ.get("OPENAI_API_KEY") or "none")
    print(json.dumps(asyncio.run(play(model, use_vision=not args.no_vision))))


if __name__ == "__main__":
    main()
