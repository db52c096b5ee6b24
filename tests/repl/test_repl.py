"""`vennet repl`: the transcripts here and in the docs, its limits, and a session on a terminal."""

import os
import pty
import re
import select
import subprocess
import termios
import time
import unittest
from pathlib import Path

from command import REPOSITORY, TIMEOUT_SECONDS, VENNET, CommandTest

# An entry after its prompt, and its answer up to the next prompt, blank line or fence.
EXCHANGE = re.compile(r"^(types|funsub|python)> (.*)\n((?:(?!\w+> |```).+\n)*)", re.MULTILINE)
LOCAL_MODES = 3


def piped(language, text):
    command = [VENNET, "repl", "--lang", language]
    return subprocess.run(
        command, input=text.encode(), capture_output=True, timeout=TIMEOUT_SECONDS, check=True
    ).stdout.decode()


class Transcripts(unittest.TestCase):
    maxDiff = None

    def test_each_entry_gets_the_answer_shown(self):
        pages = [REPOSITORY / "docs/types.md", REPOSITORY / "docs/calculi.md"]
        for file in [*pages, *Path(__file__).parent.glob("*.transcript")]:
            exchanges = EXCHANGE.findall(file.read_text())
            self.assertTrue(exchanges, file)
            for language in {language for language, _, _ in exchanges}:
                _, entries, answers = zip(*(each for each in exchanges if each[0] == language))
                with self.subTest(file=file.name, language=language):
                    self.assertEqual(piped(language, "\n".join(entries)), "".join(answers))


class Sessions(CommandTest):
    def test_entries_on_the_command_line_set_the_exit_status(self):
        self.assertEqual(self.vennet(0, "repl", "-e", "atom() <: nil").stdout, "false\n")
        self.assertEqual(self.vennet(0, "repl", "--lang", "python", "-e", "1 + 1").stdout, "int\n")
        answers = self.vennet(1, "repl", "--lang", "funsub", "-e", "1 2", "-e", "1").stdout
        self.assertRegex(answers, r"^fail: column 1: .*\nok: Int\n$")

    def test_input_as_windows_saves_it(self):
        self.assertEqual(piped("python", "\ufeff1\r\n\r\n# a remark\r\n\tTrue\r\n"), "int\nbool\n")

    def test_nesting_past_the_limit_is_refused(self):
        for language, opener, middle, closer in [
            ("types", "{", "nil", "}"),
            ("types", "not ", "nil", ""),
            ("types", "nil -> ", "nil", ""),
            ("funsub", "(", "1", ")"),
            ("funsub", "{ a = ", "1", " }"),
            ("funsub", "", "f", " 1"),
            ("funsub", "", "r", ".a"),
            ("funsub", "Int -> ", "Int <: Top", ""),
            ("python", "(", "1", ")"),
            ("python", "lambda x: ", "1", ""),
            ("python", "", "f", "(1)"),
        ]:
            with self.subTest(language=language, opener=opener, closer=closer):
                answer = piped(language, opener * 100_000 + middle + closer * 100_000)
                self.assertRegex(answer, r"^fail: .*may nest at most \d+ deep\n$")

    def test_long_terms_are_no_deep_ones(self):
        self.assertEqual(piped("funsub", " + ".join(["1"] * 10_000)), "ok: Int\n")
        self.assertEqual(piped("python", " + ".join(["1"] * 10_000)), "int\n")
        self.assertEqual(piped("python", "x = 1; " * 10_000 + "x"), "int\n")

    def test_types_that_double_are_refused_before_they_fill_the_memory(self):
        entry = "let x = 1 in " + "let x = { a = x, b = x } in " * 100
        self.assertEqual(piped("funsub", entry + "1"), "ok: Int\n")
        self.assertEqual(piped("funsub", entry + "x"), "fail: the type is too long to print\n")

    def test_a_terminal_has_help_history_editing_and_a_caret(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        command = [VENNET, "repl", "--lang", "python"]
        environment = {**os.environ, "TERM": "vt100"}
        process = subprocess.Popen(command, stdin=terminal, stdout=terminal, env=environment)
        self.enterContext(process)
        self.addCleanup(process.kill)
        os.close(terminal)

        def press(keys):
            os.write(keyboard, keys.encode())
            screen = b""
            while not screen.endswith(b"\npython> "):
                self.assertTrue(select.select([keyboard], [], [], TIMEOUT_SECONDS)[0], screen)
                screen += os.read(keyboard, 4096)
            # The prompt comes just before the terminal leaves its own line editing.
            while termios.tcgetattr(keyboard)[LOCAL_MODES] & termios.ICANON and process.poll() is None:
                time.sleep(0.01)
            return screen.decode()

        press("")
        self.assertIn(":why latex", press(":help\n"))
        self.assertIn("\n" + " " * len("python> 5 * ") + "^\r\nfail: column 5", press("5 * True\n"))
        # Ctrl-P recalls the entry, and Ctrl-A goes to its start.
        self.assertIn("fail: column 9", press("\x10\x011 + \n"))
        os.write(keyboard, b"\x04")
        self.assertEqual(process.wait(TIMEOUT_SECONDS), 0)


if __name__ == "__main__":
    unittest.main()
