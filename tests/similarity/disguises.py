"""Disguises a program as a student might, without changing what it does."""

import ast
import random


def disguise(source, seed=0):
    """New names, comments, docstrings, layout and quotes, and the functions in another order."""
    tree, chance = ast.parse(source), random.Random(seed)
    _rename(tree, seed)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            body = node.body[1:] if ast.get_docstring(node) else node.body
            node.body = [ast.Expr(ast.Constant(f"My own work, {chance.random()}.")), *body]
    places = [at for at, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)]
    functions = [tree.body[at] for at in places]
    chance.shuffle(functions)
    for at, function in zip(places, functions, strict=True):
        tree.body[at] = function
    lines = ast.unparse(tree).splitlines()
    return "".join(f"{line}  # step {number}\n\n" for number, line in enumerate(lines))


def _rename(tree, seed):
    """Variables, parameters and functions."""
    nodes = list(ast.walk(tree))
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.id for node in nodes if isinstance(node, ast.Name) and _is_stored(node)}
    own |= {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    new = {name: f"thing_{seed}_{number}" for number, name in enumerate(sorted(own))}
    fields = {ast.Name: "id", ast.arg: "arg", ast.keyword: "arg", ast.FunctionDef: "name"}
    for node in nodes:
        field = fields.get(type(node))
        if field and getattr(node, field) in new:
            setattr(node, field, new[getattr(node, field)])


def _is_stored(name):
    return isinstance(name.ctx, ast.Store)
