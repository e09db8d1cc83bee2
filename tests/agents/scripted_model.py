"""Plays a script as a model, in four vendors' protocols, to one agent program that it starts.

    python scripted_model.py FOLDER

FOLDER/plan.json holds the command and the script. Each step is text to say, or a tool's name and its arguments. What
the agent sent at each step is written to FOLDER/requests.json.
"""

import json
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PORT = 8080
SECONDS = 400


def anthropic(step, id):
    if isinstance(step, str):
        block, delta, reason = {"type": "text", "text": ""}, {"type": "text_delta", "text": step}, "end_turn"
    else:
        block, reason = {"type": "tool_use", "id": id, "name": step[0], "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step[1])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{id}", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    return [
        {"type": "message_start", "message": {**message, "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
        {"type": "message_stop"},
    ]


def openai_responses(step, id):
    if isinstance(step, str):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": step}]}
    else:
        item = {"type": "custom_tool_call", "call_id": id, "name": step[0], "input": step[1]}
    return [
        {"type": "response.created", "response": {"id": id}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": id}},
    ]


def openai_chat(step, id):
    if isinstance(step, str):
        delta, reason = {"content": step}, "stop"
    else:
        function = {"name": step[0], "arguments": json.dumps(step[1])}
        delta, reason = {"tool_calls": [{"index": 0, "id": id, "type": "function", "function": function}]}, "tool_calls"
    choice = {"index": 0, "delta": {"role": "assistant", **delta}, "finish_reason": reason}
    return [{"id": id, "object": "chat.completion.chunk", "model": "scripted", "choices": [choice]}]


def google(step, id):
    part = {"text": step} if isinstance(step, str) else {"functionCall": {"id": id, "name": step[0], "args": step[1]}}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


PROTOCOLS = {
    "/v1/messages": anthropic,
    "/v1/responses": openai_responses,
    "/v1/chat/completions": openai_chat,
    ":streamGenerateContent": google,
}


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        protocol = next((one for end, one in PROTOCOLS.items() if self.path.partition("?")[0].endswith(end)), None)
        if not protocol:
            self.send_error(404)
            return
        script, requests = self.server.script, self.server.requests
        step = "Done."
        # A request that offers no tool is a side job, such as naming the session.
        if json.loads(body).get("tools") or "additional_tools" in body:
            self.server.wait_for_tools()
            step = script[len(requests)] if len(requests) < len(script) else step
            requests.append(json.loads(body))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in protocol(step, f"call_{len(requests)}"):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, script, mcp_log):
        super().__init__(("127.0.0.1", PORT), Model)
        self.script, self.requests, self.mcp_log = script, [], mcp_log

    def wait_for_tools(self):
        """A real model is slow enough for the MCP server to have started before its first tool call."""
        deadline = time.monotonic() + 60
        while not self.requests and self.mcp_log.exists() and time.monotonic() < deadline:
            if "tools/list" in self.mcp_log.read_text():
                time.sleep(1)
                return
            time.sleep(0.2)


def main(folder):
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("An agent is started only in a network namespace that has nothing but loopback.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    plan = json.loads((folder / "plan.json").read_text())
    server = Server(plan["script"], folder / "mcp.jsonl")
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        return subprocess.run(plan["command"], stdin=subprocess.DEVNULL, timeout=SECONDS, check=False).returncode
    finally:
        (folder / "requests.json").write_text(json.dumps(server.requests))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
