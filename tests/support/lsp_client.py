"""A small client of the Language Server Protocol, for tests and benchmarks."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

Message = dict[str, Any]

TIMEOUT_SECONDS = 300


def frame(message: Message) -> bytes:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def document(file: Path) -> Message:
    return {"textDocument": {"uri": file.as_uri()}}


class Client:
    def __init__(self, command: list[str], folder: Path, capabilities: Message | None = None) -> None:
        self.process = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.diagnostics: dict[str, list[Message]] = {}
        self._inbox: queue.Queue[Message | None] = queue.Queue()
        self._last_id = 0
        threading.Thread(target=self._read, daemon=True).start()
        start = {"rootUri": folder.as_uri(), "capabilities": capabilities or {}}
        self.capabilities = self.request("initialize", start)["capabilities"]

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream:
            while header := stream.readline():
                stream.readline()
                self._inbox.put(json.loads(stream.read(int(header.split(b":")[1]))))
        self._inbox.put(None)

    def send(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def wait_for(self, is_wanted: Callable[[Message], bool]) -> Message:
        while (message := self._inbox.get(timeout=TIMEOUT_SECONDS)) is not None:
            if message.get("method") == "textDocument/publishDiagnostics":
                self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
            if is_wanted(message):
                return message
        raise EOFError(f"the server ended with status {self.process.wait()}")

    def notify(self, method: str, parameters: Message) -> None:
        self.send(frame({"method": method, "params": parameters}))

    def exchange(self, method: str, parameters: Message) -> Message:
        self._last_id += 1
        self.send(frame({"id": self._last_id, "method": method, "params": parameters}))
        return self.wait_for(lambda message: "method" not in message and message["id"] == self._last_id)

    def request(self, method: str, parameters: Message) -> Any:
        response = self.exchange(method, parameters)
        if "error" in response:
            raise RuntimeError(response["error"])
        return response["result"]

    def hover(self, file: Path, line: int, character: int) -> Any:
        position = {"line": line, "character": character}
        return self.request("textDocument/hover", {**document(file), "position": position})

    def open(self, file: Path) -> list[Message]:
        opened = {"uri": file.as_uri(), "languageId": "", "version": 1, "text": file.read_bytes().decode()}
        self.notify("textDocument/didOpen", {"textDocument": opened})
        return self.settle(file)

    def save(self, file: Path) -> list[Message]:
        self.notify("textDocument/didSave", document(file))
        return self.settle(file)

    def settle(self, file: Path) -> list[Message]:
        """The file's diagnostics. The server checks what is due before it answers a question."""
        self.hover(file, 0, 0)
        return self.diagnostics.get(file.as_uri(), [])

    def resident_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def stop(self) -> int:
        assert self.process.stdin
        if self.process.poll() is None:
            self.request("shutdown", {})
            self.notify("exit", {})
        self.process.stdin.close()
        return self.process.wait(TIMEOUT_SECONDS)
