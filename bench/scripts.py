"""Ruby beside TypeProf, and Python beside mypy, on their standard libraries."""

import sysconfig
from pathlib import Path

from measure import Bench, Tool, output_of

ASK_RUBY = (
    'puts RbConfig::CONFIG["rubylibdir"], Gem::Specification.find_by_name("rake").lib_dirs_glob, RUBY_VERSION'
)


def count_lines(path: Path, pattern: str) -> str:
    files = list(path.rglob(pattern)) if path.is_dir() else [path]
    return f"{sum(file.read_bytes().count(10) for file in files):,} lines"


def run_ruby(bench: Bench) -> None:
    library, rake, version = output_of("ruby", "-e", ASK_RUBY).splitlines()
    bench.heading(f"Ruby {version}")
    inputs = {
        "tsort.rb": Path(library, "tsort.rb"),
        "rake": Path(rake),
        "rubygems": Path(library, "rubygems"),
    }
    for name, path in inputs.items():
        path = path if path.exists() else Path("/usr/lib/ruby/vendor_ruby", name)
        files = sorted(path.rglob("*.rb")) if path.is_dir() else [path]
        typeprof = Tool("TypeProf", ["typeprof", *files], (0,))
        bench.compare(f"infer {name} ({count_lines(path, '*.rb')})", bench.ours("infer", path), typeprof)
        bench.compare(f"check {name}", bench.ours("check", path))
    bench.compare(f"infer the library ({count_lines(Path(library), '*.rb')})", bench.ours("infer", library))


def run_python(bench: Bench) -> None:
    library = Path(sysconfig.get_path("stdlib"))
    bench.heading(f"Python {sysconfig.get_python_version()}")
    for name in ("timeit.py", "email", "asyncio"):
        if not (library / name).exists():
            continue
        # mypy refuses a source that lies beside the library's own typing.py.
        path = bench.work / f"python-{Path(name).stem}" / name
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            output_of("cp", "-RL", library / name, path)
        command = [
            "mypy",
            "--check-untyped-defs",
            "--cache-dir=/dev/null",
            "--ignore-missing-imports",
            str(path),
        ]
        bench.compare(
            f"check {name} ({count_lines(path, '*.py')})", bench.ours("check", path), Tool("mypy", command)
        )
        bench.compare(f"infer {name}", bench.ours("infer", path))
    sources = [
        path for path in sorted(library.iterdir()) if path.suffix == ".py" or (path / "__init__.py").exists()
    ]
    sources = [path for path in sources if path.name not in ("test", "lib2to3")]
    bench.compare("infer the library", bench.ours("infer", *sources))
