"""Lets each test build an app of its own without repeating the slow parts."""

from functools import cache, partial

from jinja2 import BytecodeCache
from werkzeug.routing import Rule


class LazyRule(Rule):
    """Compiles a route's URL builder at first use. Compiling them all is most of `create_app`."""

    def _compile_builder(self, append_unknown=True):
        builder = cache(partial(super()._compile_builder, append_unknown))
        return lambda rule, /, *values, **named: builder()(rule, *values, **named)


class CompiledTemplates(BytecodeCache):
    """Apps that share one of these compile each template once between them."""

    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code
