"""Lets each test have a site of its own, without compiling again what every site has in common."""

import gc
import os
from functools import cache, partial

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from webapp import cli
from webapp.infra import database

_COMPILED_PARTS = ("arguments", "_parts", "_trace", "_converters", "_build", "_build_unknown")
_routes, _dialects = {}, {}


class SharedRule(Rule):
    """Parses each route once, and compiles its URL builder at first use."""

    def compile(self):
        key = self.rule, repr(self.defaults)
        if key not in _routes:
            super().compile()
            _routes[key] = {name: getattr(self, name) for name in _COMPILED_PARTS}
        vars(self).update(_routes[key])

    def _compile_builder(self, append_unknown=True):
        builder = cache(partial(super()._compile_builder, append_unknown))
        return lambda rule, /, *values, **named: builder()(rule, *values, **named)


def install():
    """From here on, this process's sites share their routes, templates and SQL."""
    templates = FileSystemBytecodeCache(os.environ["COMPILED_TEMPLATES"])
    Flask.jinja_environment = partial(Flask.jinja_environment, bytecode_cache=templates)
    Flask.url_rule_class = SharedRule
    compile_sql = database._compile
    database._compile = lambda statement, dialect: compile_sql(
        statement, _dialects.setdefault(dialect.name, dialect)
    )
    # Python's default has it look for garbage after every 700 new objects.
    gc.freeze()
    gc.set_threshold(20_000)


def main():
    """The `burrow` command, with those shortcuts."""
    install()
    cli.main(prog_name="burrow")
