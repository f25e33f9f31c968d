"""Loopback stand-ins for model providers. Replies are built from the SDKs' own types.

A request that the live service would refuse is refused here too: see `provider_rules.py`.
"""

import copy
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from anthropic.types.beta import BetaMessage
from google.genai import types as gemini
from openai.types.chat import ChatCompletion
from openai.types.responses import Response

from tests.support import provider_rules

KEY = "sk-test-0123456789-do-not-log"


def _dump(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


def anthropic(*calls, stop=None):
    blocks = [{"id": f"toolu_{n}", "caller": {"type": "direct"}, **call} for n, call in enumerate(calls)]
    reply = {
        "id": "msg",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": [
            {"type": "thinking", "thinking": "Hm.", "signature": "sig"},
            {"type": "text", "text": "Said."},
            *blocks,
        ],
        "stop_reason": stop or ("tool_use" if calls else "end_turn"),
        "usage": {"input_tokens": 600, "cache_read_input_tokens": 400, "output_tokens": 100},
    }
    return _dump(BetaMessage.model_validate(reply))


def openai(*actions, incomplete=None, cache_written=0):
    checks = [{"id": "check", "code": "sensitive_domain", "message": "Sure?"}]
    call = {
        "type": "computer_call",
        "id": "cu",
        "call_id": "call",
        "status": "completed",
        "pending_safety_checks": checks,
        "actions": actions,
    }
    text = {
        "type": "message",
        "id": "m",
        "role": "assistant",
        "status": "completed",
        "content": [{"type": "output_text", "text": "Said.", "annotations": []}],
    }
    usage = {"input_tokens": 1000, "output_tokens": 100, "total_tokens": 1100}
    usage |= {
        "input_tokens_details": {"cached_tokens": 400, "cache_write_tokens": cache_written},
        "output_tokens_details": {"reasoning_tokens": 0},
    }
    output = [
        {
            "type": "reasoning",
            "id": "rs",
            "summary": [{"type": "summary_text", "text": "Hm."}],
            "encrypted_content": "sealed",
        },
        text,
        *([call] if actions else []),
    ]
    reply = {
        "id": "r",
        "object": "response",
        "created_at": 0,
        "model": "m",
        "parallel_tool_calls": False,
        "tool_choice": "auto",
        "tools": [],
    }
    reply |= (
        {"status": "incomplete", "incomplete_details": {"reason": incomplete}}
        if incomplete
        else {"status": "completed"}
    )
    return _dump(Response.model_validate(reply | {"output": output, "usage": usage}))


def google(*calls, stop="STOP"):
    parts = [gemini.Part(text="Hm.", thought=True), gemini.Part(text="Said.")]
    parts += [
        gemini.Part(function_call=gemini.FunctionCall(**call), thought_signature=b"sig") for call in calls
    ]
    usage = gemini.GenerateContentResponseUsageMetadata(
        prompt_token_count=1000, cached_content_token_count=400, candidates_token_count=100
    )
    candidate = gemini.Candidate(content=gemini.Content(role="model", parts=parts), finish_reason=stop)
    return _dump(gemini.GenerateContentResponse(candidates=[candidate], usage_metadata=usage))


def chat(text, *calls, stop="stop", **message):
    tool_calls = [
        {"id": f"c{n}", "type": "function", "function": {"name": name, "arguments": arguments}}
        for n, (name, arguments) in enumerate(calls)
    ]
    choice = {
        "index": 0,
        "finish_reason": stop,
        "message": {"role": "assistant", "content": text, "tool_calls": tool_calls or None, **message},
    }
    choice |= {
        "logprobs": {"content": [{"token": "a", "logprob": -0.5, "top_logprobs": []}]},
        "token_ids": [7],
    }
    usage = {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100}
    reply = {
        "id": "c",
        "object": "chat.completion",
        "created": 0,
        "model": "m",
        "choices": [choice],
        "usage": usage,
        "prompt_token_ids": [5, 6],
    }
    return _dump(ChatCompletion.model_validate(reply))


def error(status, message, **headers):
    return status, {"type": "error", "error": {"type": "error", "code": status, "message": message}}, headers


class Provider:
    """Answers with `replies` in turn, the last one for ever, and keeps the requests that it took."""

    def __init__(self):
        self.replies, self.requests, self.refused = [], [], []
        self.most_images = None
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                sent = {name.lower(): value for name, value in self.headers.items()}
                if refusal := provider_rules.refusal(self.path, body, sent, provider.most_images):
                    provider.refused.append(refusal)
                    reply = error(400, refusal)
                else:
                    provider.requests.append(body | {"_headers": sent})
                    reply = copy.deepcopy(
                        provider.replies[min(len(provider.requests), len(provider.replies)) - 1]
                    )
                    for block in provider_rules.nested(reply, "thinking"):
                        block["signature"] = provider_rules.signature(body)
                status, reply, headers = reply if isinstance(reply, tuple) else (200, reply, {})
                data = json.dumps(reply).encode()
                self.send_response(status)
                for name, value in (
                    {"Content-Type": "application/json", "Content-Length": len(data)} | headers
                ).items():
                    self.send_header(name.replace("_", "-"), str(value))
                self.end_headers()
                self.wfile.write(data)

            def log_message(self, *args):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def environment(self):
        urls = dict.fromkeys(("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "GOOGLE_GEMINI_BASE_URL"), self.origin)
        return urls | dict.fromkeys(
            (
                "ANTHROPIC_API_KEY",
                "OPENAI_API_KEY",
                "GEMINI_API_KEY",
                "GOOGLE_API_KEY",
                "ANTHROPIC_AUTH_TOKEN",
            ),
            "",
        )

    def close(self):
        self._server.shutdown()
        self._server.server_close()
