"""Plays one episode with Playwright MCP, and a model that calls tools on an OpenAI-compatible server.

pip install 'mcp>=2.4,<3' openai     # and Node.js 20 or later
cuakit run --agent command --command 'python with_playwright_mcp.py --model NAME --base-url URL'
"""

import argparse
import asyncio
import json
import os
import tempfile
from typing import Any

from mcp import Client, StdioServerParameters
from openai import AsyncOpenAI

PACKAGE = "@playwright/mcp@0.0.86"
NPM_SETTINGS = {
    "npm_config_prefer_offline": "true",
    "npm_config_update_notifier": "false",
    "npm_config_audit": "false",
    "npm_config_ignore_scripts": "true",
    "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD": "1",
}
# The server's other tools would let the model run code and read files on this machine.
TOOLS = {
    f"browser_{name}"
    for name in "click type fill_form select_option press_key hover drag handle_dialog navigate_back tabs".split()
}
SYSTEM_PROMPT = (
    "Carry out the user's task in the web app that is open. After each turn you are shown the page. "
    "When you have finished, reply with your answer and call no tool."
)


def server(output_folder: str) -> StdioServerParameters:
    flags = ["--cdp-endpoint", os.environ["CUAKIT_CDP_URL"], "--output-dir", output_folder]
    flags += ["--snapshot-mode", "none", "--codegen", "none"]
    return StdioServerParameters(
        command="npx", args=["--yes", PACKAGE, *flags], env=os.environ | NPM_SETTINGS
    )


async def call(browser: Client, name: str, arguments: dict[str, Any]) -> str:
    result = await browser.call_tool(name, arguments)
    return "\n".join(part.text for part in result.content if part.type == "text") or "Done."


async def carry_out(browser: Client, name: str, written: str) -> str:
    """Make a call that the model wrote. Its mistakes go back to it as the result."""
    try:
        arguments = json.loads(written or "{}")
    except ValueError:
        arguments = None
    if name not in TOOLS or not isinstance(arguments, dict):
        return "Error: call one of the listed tools, with a JSON object as its arguments."
    return await call(browser, name, arguments)


async def play(browser: Client, client: AsyncOpenAI, model: str, max_turns: int) -> dict[str, str]:
    # A server that cannot reach the browser says so only in its results, and the model would get a zero.
    if (first := await browser.call_tool("browser_snapshot", {})).is_error:
        raise RuntimeError(f"Playwright MCP cannot read the page: {first.content}")
    tools: list[Any] = [
        {
            "type": "function",
            "function": {"name": tool.name, "description": tool.description, "parameters": tool.input_schema},
        }
        for tool in (await browser.list_tools()).tools
        if tool.name in TOOLS
    ]
    messages: list[Any] = [
        {"role": "system", "content": SYSTEM_PROMPT},
        {"role": "user", "content": os.environ["CUAKIT_INSTRUCTION"]},
    ]
    for _ in range(max_turns):
        # Only the newest page is sent, since a few of them would fill a small model's context.
        page = await call(browser, "browser_snapshot", {})
        last = messages[-1] | {"content": f"{messages[-1]['content']}\n\n{page}"}
        completion = await client.chat.completions.create(
            model=model, messages=[*messages[:-1], last], tools=tools
        )
        reply = completion.choices[0].message
        calls = [each for each in reply.tool_calls or () if each.type == "function"]
        if not calls:
            return {"text": reply.content or "", "status": "success"}
        messages.append(reply.model_dump(include={"role", "content", "tool_calls"}))
        for each in calls:
            result = await carry_out(browser, each.function.name, each.function.arguments)
            messages.append({"role": "tool", "tool_call_id": each.id, "content": result})
    return {"text": "", "status": "failure"}


async def main() -> None:
    parser = argparse.ArgumentParser(description="Play one episode with Playwright MCP.")
    parser.add_argument("--model", required=True)
    parser.add_argument("--base-url", required=True)
    parser.add_argument("--max-turns", type=int, default=100, help="the most requests to the model")
    args = parser.parse_args()
    client = AsyncOpenAI(base_url=args.base_url, api_key=os.environ.get("OPENAI_API_KEY") or "none")
    with tempfile.TemporaryDirectory() as folder:
        async with client, Client(server(folder)) as browser:
            answer = await play(browser, client, args.model, args.max_turns)
    print(json.dumps(answer))


if __name__ == "__main__":
    asyncio.run(main())
