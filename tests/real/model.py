"""A scripted model that speaks the clients' protocols.

A script is a list of steps: {"say": text}, or {"tool": name, "input": ...}. When it is spent the model says "done".
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MAIN = "main"


def _named(events):
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def messages_reply(step, serial, request):
    if "say" in step:
        opening, piece = {"type": "text", "text": ""}, {"type": "text_delta", "text": step["say"]}
    else:
        opening = {"type": "tool_use", "id": f"toolu_{serial}", "name": step["tool"], "input": {}}
        piece = {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
    tokens = {"input_tokens": 1, "output_tokens": 1}
    envelope = {"id": f"msg_{serial}", "type": "message", "role": "assistant", "model": request["model"]}
    ending = {"stop_reason": "end_turn" if "say" in step else "tool_use"}
    return _named(
        [
            {"type": "message_start", "message": {**envelope, "content": [], "usage": tokens}},
            {"type": "content_block_start", "index": 0, "content_block": opening},
            {"type": "content_block_delta", "index": 0, "delta": piece},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": ending, "usage": tokens},
            {"type": "message_stop"},
        ]
    )


def responses_reply(step, serial, request):
    if "say" in step:
        content = [{"type": "output_text", "text": step["say"], "annotations": []}]
        item = {"type": "message", "role": "assistant", "content": content}
    elif isinstance(step["input"], str):
        item = {"type": "custom_tool_call", "name": step["tool"], "input": step["input"]}
    else:
        arguments = json.dumps(step["input"])
        item = {"type": "function_call", "name": step["tool"], "arguments": arguments}
        item.update({"namespace": step["namespace"]} if "namespace" in step else {})
    item.update(id=f"item_{serial}", status="completed", **({} if "say" in step else {"call_id": f"call_{serial}"}))
    response = {"id": f"response_{serial}", "object": "response", "model": request["model"], "output": []}
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    whole = {**response, "status": "completed", "output": [item], "usage": usage}
    if not request.get("stream"):
        return json.dumps(whole)
    return _named(
        [
            {"type": "response.created", "response": response},
            {"type": "response.output_item.done", "output_index": 0, "item": item},
            {"type": "response.completed", "response": whole},
        ]
    )


def chat_reply(step, serial, request):
    if "say" in step:
        choices = [{"delta": {"role": "assistant", "content": step["say"]}}, {"delta": {}, "finish_reason": "stop"}]
    else:
        function = {"name": step["tool"], "arguments": json.dumps(step["input"])}
        call = {"index": 0, "id": f"call_{serial}", "type": "function", "function": function}
        choices = [{"delta": {"role": "assistant", "tool_calls": [call]}}, {"delta": {}, "finish_reason": "tool_calls"}]
    chunks = [json.dumps({"id": f"chat_{serial}", "choices": [{"index": 0, **choice}]}) for choice in choices]
    return "".join(f"data: {chunk}\n\n" for chunk in [*chunks, "[DONE]"])


def contents_reply(step, serial, request):
    part = {"text": step["say"]} if "say" in step else {"functionCall": {"name": step["tool"], "args": step["input"]}}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    return f"data: {json.dumps({'candidates': [candidate]})}\n\n"


# By the end of the request's path.
REPLIES = {
    "/v1/messages": messages_reply,
    "/v1/responses": responses_reply,
    "/v1/chat/completions": chat_reply,
    ":streamGenerateContent": contents_reply,
}


def _from_model(item):
    return item.get("role") in ("assistant", "model") or item.get("type", "").endswith("_call")


class Model(ThreadingHTTPServer):
    """`scripts` is keyed by MAIN, and for each subagent by a word in its task."""

    def __init__(self, scripts, serial):
        super().__init__(("127.0.0.1", 0), Handler)
        self.scripts = scripts
        self.heard = {name: [] for name in scripts}  # what was new in each request
        self.first = {}  # each script's first request, whole
        self._serial = serial
        self._lock = threading.Lock()

    def answer(self, path, request):
        history = request.get("messages") or request.get("contents") or request["input"]
        turns = [at for at, item in enumerate(history) if _from_model(item)]
        task = json.dumps(history[: turns[0]] if turns else history)
        name = next((name for name in self.scripts if name != MAIN and name in task), MAIN)
        step = {"say": "done"}
        with self._lock:
            self._serial += 1
            # Titles and summaries are asked for without tools, or in a set format.
            if request.get("tools") and not (request.get("text") or {}).get("format", {}).get("schema"):
                self.first.setdefault(name, json.dumps(request))
                step = [*self.scripts[name][len(self.heard[name]) :], step][0]
                self.heard[name].append(json.dumps(history[turns[-1] + 1 :] if turns else history))
            if "$AGENT" in json.dumps(step):  # Codex waits for a subagent by the id that it gave out
                agent = json.dumps(history).rpartition('agent_id\\":\\"')[2].partition("\\")[0]
                step = json.loads(json.dumps(step).replace("$AGENT", agent))
            return REPLIES[path](step, self._serial, request)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(404)  # OpenCode's look at the package registry

    def do_POST(self):
        request, path = (json.loads(self.rfile.read(int(self.headers["Content-Length"]))), self.path.partition("?")[0])
        path = next(filter(path.endswith, REPLIES), None)
        if not path:
            self.send_error(404)
            return
        body = self.server.answer(path, request).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json" if body.startswith(b"{") else "text/event-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        return
