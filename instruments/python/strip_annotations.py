"""Removes the annotations from the Python files below each FOLDER, in place. Use it on a copy."""

import argparse
import ast
from pathlib import Path


def last_name(node: ast.expr) -> str:
    return ast.unparse(node).rpartition(".")[2]


class Stripper(ast.NodeTransformer):
    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        if any(last_name(decorator) == "overload" for decorator in node.decorator_list):
            return ast.Pass()
        node.returns = None
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """Annotations make the fields of a record class, so there they become `...` and stay."""
        marks = " ".join(ast.unparse(mark) for mark in node.decorator_list + node.bases)
        has_fields = any(mark in marks for mark in ("dataclass", "NamedTuple", "TypedDict"))
        for index, statement in enumerate(node.body):
            if has_fields and isinstance(statement, ast.AnnAssign):
                if "ClassVar" not in ast.unparse(statement.annotation):
                    statement.annotation = ast.Constant(...)
            else:
                node.body[index] = self.visit(statement)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        if node.value is None:
            return ast.Pass()
        return ast.copy_location(ast.Assign([node.target], self.visit(node.value)), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        is_cast = ast.unparse(node.func) in ("cast", "t.cast", "typing.cast") and len(node.args) == 2
        return node.args[1] if is_cast else node


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="FOLDER", type=Path, nargs="+")
    for folder in parser.parse_args().folders:
        for path in folder.rglob("*.py"):
            stripped = Stripper().visit(ast.parse(path.read_bytes()))
            path.write_text(ast.unparse(stripped) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
