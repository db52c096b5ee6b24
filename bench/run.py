"""Times each command of vennet beside its peer, and prints Markdown tables. See docs/benchmarks.md."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/support"))

import beam  # noqa: E402
import editor  # noqa: E402
import growth  # noqa: E402
import scripts  # noqa: E402
import small  # noqa: E402
from measure import Bench  # noqa: E402

SUITES = ["beam", "growth", "editor", "ruby", "python", "other"]


def absolute(text: str) -> Path:
    return Path(text).resolve()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vennet", type=absolute, required=True)
    parser.add_argument(
        "--work", type=absolute, required=True, help="a folder for the PLT and generated inputs"
    )
    parser.add_argument("--only", choices=SUITES, nargs="+", default=SUITES)
    parser.add_argument("--no-peers", action="store_true", help="time vennet alone")
    parser.add_argument("--limit", type=float, default=300, help="seconds after which a command is stopped")
    parser.add_argument(
        "--ebin", type=absolute, nargs="+", default=[], help="more ebin folders to check together"
    )
    parser.add_argument("--edit", type=absolute, help="a source of a Mix project to edit, in a copy")
    arguments = parser.parse_args()

    arguments.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(arguments.vennet, arguments.work, arguments.limit, not arguments.no_peers)
    suites: dict[str, Callable[[], None]] = {
        "beam": lambda: beam.run(bench, arguments.ebin),
        "growth": lambda: growth.run(bench),
        "editor": lambda: editor.run(bench, arguments.edit),
        "ruby": lambda: scripts.run_ruby(bench),
        "python": lambda: scripts.run_python(bench),
        "other": lambda: small.run(bench),
    }
    for name in arguments.only:
        suites[name]()
    return 1 if bench.has_failed else 0


if __name__ == "__main__":
    sys.exit(main())
