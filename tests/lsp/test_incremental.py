"""After each of many seeded edits, the server's reports are those of a cold run."""

import os
import random
import shutil
import unittest

from command import VENNET, CommandTest, mix_file
from lsp_client import Client

MODULES = 8
EDITS = 200
# What the allocator may hold back.
ALLOWED_GROWTH_MEGABYTES = 8

# Each module calls the next, and the last the first, so that an edit can reach all the others.
VARIANTS = [
    "def value, do: 1",
    'def value, do: "text"',
    "def value, do: NEXT.value()",
    "def value, do: if(:rand.uniform() > 0.5, do: NEXT.value())",
    "def value, do: %{size: NEXT.value()}",
    "@type t :: binary()\n  @spec value() :: t()\n  def value, do: NEXT.value()",
    "@type t :: integer()\n  @spec value() :: NEXT.t()\n  def value, do: 2",
    "# $ () -> integer()\n  def value, do: NEXT.value()",
    "def renamed, do: 1",
]

# The VM starts once for all variants. Each is compiled at its module's real path.
COMPILE = """
Code.put_compiler_option(:ignore_module_conflict, true)
Code.put_compiler_option(:debug_info, true)
for variant <- Path.wildcard("variants/*/*.ex") do
  [{_module, beam}] = Code.compile_string(File.read!(variant), Path.expand("lib/" <> Path.basename(variant)))
  File.write!(Path.rootname(variant) <> ".beam", beam)
end
"""


def source(module, variant):
    body = f"{VARIANTS[variant]}\n  def use_it, do: String.upcase(NEXT.value())"
    return f"defmodule M{module} do\n  {body}\nend\n".replace("NEXT", f"M{(module + 1) % MODULES}")


class Incremental(CommandTest):
    def edit(self, module, variant):
        """As the user and a compiler would. A variant past the last deletes the module."""
        file = self.folder / f"lib/m{module}.ex"
        beam = self.ebin / f"Elixir.M{module}.beam"
        if variant < len(VARIANTS):
            file.write_text(source(module, variant))
            shutil.copyfile(self.folder / f"variants/{variant}/m{module}.beam", beam)
        else:
            file.unlink(missing_ok=True)
            beam.unlink(missing_ok=True)
        return file

    def test_equals_a_cold_run(self):
        self.write("mix.exs", mix_file("edits"))
        for module in range(MODULES):
            self.write(f"lib/m{module}.ex", source(module, 0))
            for variant in range(len(VARIANTS)):
                self.write(f"variants/{variant}/m{module}.ex", source(module, variant))
        anchor = self.write("lib/anchor.ex", "defmodule Anchor do\nend\n")
        self.expect(0, "mix", "compile")
        self.expect(0, "elixir", "-e", COMPILE)
        (self.ebin,) = self.folder.glob("_build/*/lib/edits/ebin")

        client = Client([VENNET, "lsp", "--no-compile"], self.folder)
        self.addCleanup(client.stop)
        client.open(anchor)
        chooser = random.Random(1)
        outcomes = set()
        memory = []
        for number in range(EDITS):
            self.edit(chooser.randrange(MODULES), chooser.randrange(len(VARIANTS) + 1))
            client.save(anchor)
            warm = sorted(
                (uri, found["range"]["start"]["line"] + 1, found["code"], found["message"].split("\n")[0])
                for uri, diagnostics in client.diagnostics.items()
                for found in diagnostics
            )
            cold = sorted(
                ((self.folder / found["file"]).as_uri(), found["line"], found["code"], found["title"])
                for found in self.reports("--no-compile")
            )
            self.assertEqual(warm, cold, f"after edit {number}")
            outcomes.add(tuple(cold))
            memory.append(client.resident_megabytes())

        self.assertGreater(len(outcomes), EDITS // 4)
        print(f"{len(outcomes)} outcomes; memory from {memory[EDITS // 4]:.1f} to {memory[-1]:.1f} MB")
        # A sanitizer keeps freed memory in quarantine.
        if "VENNET_SANITIZE" not in os.environ:
            self.assertLess(memory[-1], memory[EDITS // 4] + ALLOWED_GROWTH_MEGABYTES)


if __name__ == "__main__":
    unittest.main()
