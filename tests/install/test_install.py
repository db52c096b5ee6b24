"""From nothing to a report by the README's steps, with an installed binary and with the Mix package."""

import json
import os
import shutil
import unittest

from command import REPOSITORY, VENNET, CommandTest

BUILD = os.environ["BUILD"]
FAULTY = "defmodule Faulty do\n  def f, do: String.upcase(1)\nend\n"


class Installing(CommandTest):
    def new_project(self, *options):
        self.expect(0, "mix", "new", "demo", *options)
        self.folder /= "demo"
        if options:
            self.expect(0, "mix", "new", "apps/inner")
        file = "apps/inner/lib/faulty.ex" if options else "lib/faulty.ex"
        self.write(file, FAULTY)
        return file

    def install(self):
        self.expect(0, "cmake", "--install", BUILD, "--prefix", self.top / "prefix")
        return self.top / "prefix"

    def assert_whole(self, prefix):
        self.assertIn(".SS vennet", (prefix / "share/man/man1/vennet.1").read_text())
        self.assertTrue((prefix / "share/fish/vendor_completions.d/vennet.fish").is_file())
        self.assertTrue((prefix / "share/zsh/site-functions/_vennet").is_file())
        script = 'source "$1"; COMP_WORDS=(v check); _vennet vennet s --format; echo "${COMPREPLY[*]}"'
        completions = prefix / "share/bash-completion/completions/vennet"
        self.assertEqual(self.expect(0, "bash", "-c", script, "bash", completions).stdout, "short sarif\n")

    def test_cmake_install_and_a_new_project(self):
        prefix = self.install()
        self.assert_whole(prefix)
        file = self.new_project()
        self.assertIn(f"{file}:2:", self.expect(1, prefix / "bin/vennet", "check").stdout)

    def test_debian_package_and_an_umbrella(self):
        self.expect(0, "cpack", "--config", f"{BUILD}/CPackConfig.cmake", "-B", self.top / "package")
        (package,) = (self.top / "package").glob("vennet_*.deb")
        self.assertIn("libtbb", self.expect(0, "dpkg-deb", "--field", package, "Depends").stdout)
        self.expect(0, "dpkg-deb", "--extract", package, self.top / "root")
        self.assert_whole(self.top / "root/usr")
        file = self.new_project("--umbrella")
        self.assertIn(f"{file}:2:", self.expect(1, self.top / "root/usr/bin/vennet", "check").stdout)

    def add_git_dependency(self):
        origin = self.top / "vennet"
        shutil.copytree(REPOSITORY / "mix", origin / "mix", ignore=lambda *_: ["_build"])
        git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Start"]):
            self.expect(0, *git, *step)
        (line,) = [
            line for line in (REPOSITORY / "README.md").read_text().splitlines() if "{:vennet," in line
        ]
        dependency = line.replace("REPOSITORY_URL", origin.as_uri())
        project = (self.folder / "mix.exs").read_text()
        self.write("mix.exs", project.replace("defp deps do\n    [", f"defp deps do\n    [\n{dependency}\n"))
        self.expect(0, "mix", "deps.get")
        self.expect(0, "mix", "deps.compile")

    def test_mix_task_in_a_new_project(self):
        file = self.new_project()
        self.add_git_dependency()
        on_path = {"VENNET": "", "PATH": f"{self.install()}/bin:{os.environ['PATH']}"}
        report = json.loads(self.expect(1, "mix", "vennet", "--format", "json", **on_path).stdout)
        self.assertEqual((report["file"], report["line"]), (file, 2))
        self.expect(0, "mix", "vennet", "--ignore-exit-status", "--no-compile")
        self.assertIn("@spec hello()", self.expect(0, "mix", "vennet", "infer", "Demo.hello/0").stdout)
        if shutil.which("vennet") is None:
            self.assertIn("make -C deps/vennet", self.expect(2, "mix", "vennet", VENNET="").stderr)
        self.write(file, "defmodule")
        self.assertIn("does not compile", self.expect(2, "mix", "vennet").stderr)

    def test_mix_task_in_an_umbrella(self):
        file = self.new_project("--umbrella")
        self.add_git_dependency()
        self.assertIn(f"{file}:2:", self.expect(1, "mix", "vennet", VENNET=VENNET, MIX_ENV="test").stdout)


if __name__ == "__main__":
    unittest.main()
