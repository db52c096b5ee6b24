"""The language server's answers, and its conduct when the client or the disk misbehaves."""

import unittest

from command import VENNET, CommandTest, mix_file
from lsp_client import Client, document, frame

LINE = '  def f(count) when is_integer(count), do: {"😀é", String.upcase(count)}'
SOURCE = f"defmodule A do\n{LINE}\n\n  def double(x) when is_integer(x), do: x * 2\nend\n"
SPEC = "@spec double(integer()) :: integer()"
WHOLE = {"range": {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}}


def utf16_slice(text, span):
    return text.encode("utf-16-le")[2 * span["start"]["character"] : 2 * span["end"]["character"]].decode(
        "utf-16-le"
    )


class Protocol(CommandTest):
    def start(self, *options, capabilities=None):
        self.write("mix.exs", mix_file("a"))
        self.file = self.write("lib/a.ex", SOURCE)
        if options:
            self.expect(0, "mix", "compile")
        self.client = Client([VENNET, "lsp", *options], self.folder, capabilities)
        self.addCleanup(lambda: self.assertEqual(self.client.stop(), 0))
        return self.client.open(self.file)

    def edit(self, text):
        self.client.notify(
            "textDocument/didChange", {**document(self.file), "contentChanges": [{"text": text}]}
        )

    def error_code(self):
        return self.client.wait_for(lambda message: "error" in message)["error"]["code"]

    def test_positions_count_utf16_units(self):
        (diagnostic,) = self.start()
        self.assertEqual((diagnostic["code"], diagnostic["range"]["start"]["line"]), ("bad-argument", 1))
        self.assertIn(utf16_slice(LINE, diagnostic["range"]), ["upcase", "String.upcase", "count"])
        hover = self.client.hover(self.file, 1, len(LINE) - 2)
        self.assertIn("integer()", hover["contents"]["value"])
        self.assertEqual(utf16_slice(LINE, hover["range"]), "count")
        self.assertIsNone(self.client.hover(self.file, 2, 0))
        self.assertIsNone(self.client.hover(self.file, 999, 999))

    def test_answers_follow_unsaved_edits(self):
        self.start()
        self.edit("# One.\n" + SOURCE + "# Two.\n")
        self.assertIn("integer()", self.client.hover(self.file, 4, 8)["contents"]["value"])
        hints = self.client.request("textDocument/inlayHint", {**document(self.file), **WHOLE})
        self.assertIn((4, SPEC), [(hint["position"]["line"], hint["label"]) for hint in hints])
        self.edit(SOURCE.replace("x * 2", "x"))
        self.assertIsNone(self.client.hover(self.file, 3, 8))

    def test_a_lens_inserts_its_signature_once(self):
        self.start(capabilities={"textDocument": {"codeLens": {}}})
        self.assertFalse(self.client.capabilities["inlayHintProvider"])
        command = self.client.request("textDocument/codeLens", document(self.file))[-1]["command"]
        self.assertEqual(command["title"], SPEC)
        self.client.send(frame({"id": "run", "method": "workspace/executeCommand", "params": command}))
        asked = self.client.wait_for(lambda message: message.get("method") == "workspace/applyEdit")
        (edit,) = asked["params"]["edit"]["changes"][self.file.as_uri()]
        self.assertEqual((edit["range"]["start"]["line"], edit["newText"]), (3, f"  {SPEC}\n"))
        self.edit(SOURCE.replace("  def double", f"  {SPEC}\n  def double"))
        lenses = self.client.request("textDocument/codeLens", document(self.file))
        self.assertNotIn(SPEC, [lens["command"]["title"] for lens in lenses])

    def test_saving_breaking_and_deleting(self):
        self.start()
        self.write("lib/a.ex", SOURCE + "defmodule")
        self.assertEqual(len(self.client.save(self.file)), 1)
        self.write("lib/a.ex", SOURCE.replace("String.upcase", ""))
        self.edit(self.file.read_text())
        self.assertEqual(self.client.save(self.file), [])
        other = self.write("lib/b.ex", SOURCE.replace("A do", "B do"))
        self.assertEqual(len(self.client.open(other)), 1)
        other.unlink()
        self.assertEqual(self.client.save(other), [])

    def test_a_half_written_beam_passes(self):
        self.assertEqual(len(self.start("--no-compile")), 1)
        (beam,) = self.folder.glob("_build/*/lib/a/ebin/Elixir.A.beam")
        whole = beam.read_bytes()
        for size in (0, 7, len(whole) // 2):
            beam.write_bytes(whole[:size])
            self.client.save(self.file)
        self.assertEqual(self.client.settle(self.file), [])
        # No word from the client: the server watches the beams.
        beam.write_bytes(whole)
        self.client.wait_for(lambda message: bool(message.get("params", {}).get("diagnostics")))

    def test_bad_messages_get_errors(self):
        self.start()
        self.client.send(b"Content-Length: 5\r\n\r\n{nope")
        self.assertEqual(self.error_code(), -32700)
        self.client.send(b"Content-Length: many\r\n\r\n{}" + b"content-length:2\r\n\r\n[]")
        self.assertEqual(self.error_code(), -32600)
        self.client.send(b"Content-Length: 70000000\r\n\r\n" + b" " * 70_000_000)
        self.assertEqual(self.error_code(), -32700)
        self.assertEqual(
            self.client.exchange("textDocument/hover", {"textDocument": 1})["error"]["code"], -32602
        )
        self.assertEqual(self.client.exchange("textDocument/rename", {})["error"]["code"], -32601)
        self.client.notify("textDocument/didOpen", {})
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": "untitled:1"}})

        lenses = frame({"id": "late", "method": "textDocument/codeLens", "params": document(self.file)})
        self.client.send(lenses + frame({"method": "$/cancelRequest", "params": {"id": "late"}}))
        self.assertEqual(self.error_code(), -32800)
        self.assertIsNotNone(self.client.hover(self.file, 3, 8))

    def test_python_in_the_editors_folder(self):
        self.write("lib.py", "def number():\n    return 1\n")
        file = self.write("main.py", "from lib import number\n\nnumber().upper()\n")
        client = Client([VENNET, "lsp"], self.folder)
        self.addCleanup(client.stop)
        self.assertEqual([found["code"] for found in client.open(file)], ["undefined-function"])


if __name__ == "__main__":
    unittest.main()
