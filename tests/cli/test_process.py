"""vennet as a process: closed pipes, full disks, interrupts and --watch."""

import os
import resource
import signal
import subprocess
import time
import unittest

from command import TIMEOUT_SECONDS, VENNET, CommandTest, mix_file

FAULTY = "defmodule Faulty do\n  def f, do: String.upcase(1)\nend\n"


class Process(CommandTest):
    def setUp(self):
        super().setUp()
        self.temporary = self.top / "tmp"
        self.temporary.mkdir()

    def start(self, *arguments, **options):
        environment = {**os.environ, "TMPDIR": str(self.temporary)}
        process = subprocess.Popen(
            [VENNET, *arguments],
            cwd=self.folder,
            env=environment,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def assert_ends(self, process, status):
        complaints = process.communicate(timeout=TIMEOUT_SECONDS)[1]
        self.assertEqual(process.returncode, status, complaints)
        self.assertEqual(list(self.temporary.iterdir()), [])
        return complaints

    def test_closed_pipe_ends_quietly(self):
        self.write("a.ex", FAULTY)
        reader, writer = os.pipe()
        os.close(reader)
        process = self.start("check", "--quiet", "a.ex", stdout=writer)
        os.close(writer)
        self.assertEqual(self.assert_ends(process, -signal.SIGPIPE), "")

    def test_full_output_is_a_failure(self):
        self.write("a.ex", FAULTY)
        with open("/dev/full", "w") as full:
            complaints = self.assert_ends(self.start("check", "a.ex", stdout=full), 2)
        self.assertIn("cannot write to standard output: No space left", complaints)

    def test_failed_write_leaves_the_old_file(self):
        self.write(".dialyzer_ignore.exs", '[{"lib/a.ex"}]')
        config = self.write("vennet.toml", "strict = true\n")
        process = self.start(
            "import-dialyxir", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))
        )
        self.assertIn("cannot write vennet.toml: File too large", self.assert_ends(process, 2))
        self.assertEqual(config.read_text(), "strict = true\n")
        self.assertEqual(len(list(self.folder.iterdir())), 2)

    def test_interrupted_compile_leaves_no_folder(self):
        marker = self.folder / "compiling"
        self.write("slow.ex", f'File.touch!("{marker}")\nProcess.sleep(5000)\n{FAULTY}')
        process = self.start(
            "check", "slow.ex", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        )
        while not marker.exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        self.assert_ends(process, -signal.SIGINT)

    def test_watch_follows_edits_and_outlasts_a_failed_compile(self):
        self.write("mix.exs", mix_file("faulty"))
        self.write("lib/a.ex", FAULTY)
        process = self.start("check", "--watch", stdout=subprocess.DEVNULL)

        def wait_for(text):
            self.assertTrue(any(text in line for line in process.stderr), text)

        wait_for("1 error in 1 file")
        self.write("lib/a.ex", "defmodule")
        wait_for("vennet: ")
        self.write("lib/a.ex", FAULTY.replace("1", '"a"'))
        wait_for("No reports in 1 file")
        self.write("lib/new/b.ex", FAULTY.replace("Faulty", "New"))
        wait_for("1 error in 2 files")


if __name__ == "__main__":
    unittest.main()
