"""The public surface, as one line for each promise.

`python -m tools.surface` adds what is new to tests/data/surface.txt. It never takes a line out: a promise that is
broken on purpose is deleted by hand, where a reviewer sees it.
"""

import dataclasses
import inspect
import json
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir
from pathlib import Path
from typing import Any, get_args

import click
import django
from click.testing import CliRunner
from django.urls import URLPattern, URLResolver, get_resolver

import lifecomb as life
from lifecomb import cli
from lifecomb.analysis.search.findings import Lifespan
from lifecomb.analysis.search.tally import SoupId
from lifecomb.analysis.verdict import Kind
from lifecomb.grid import Box

RECORD = Path(__file__).parent.parent / "tests" / "data" / "surface.txt"

# These have no public name, but public calls return them.
_RETURNED = [Box, Lifespan, SoupId]
_PROTOCOLS = re.compile(r"__(?:or|and|sub|xor|contains|bool|iter|len|eq|hash|str)__|_repr_png_")
_JSON_COMMANDS = [
    *("run glider", "run glider -o a.rle", "convert glider a.rle", "draw glider a.svg", "identify glider", "starts 1"),
    *("census --rule Life:T6 --size 4 --soups 3 --jobs 1", "patterns loaf", "worksheet board a.pdf"),
]
_KEYED_BY_DATA = {"objects", "emits", "names", "counts", "examples", "seeds"}
# Django's own, and what the pages' scripts ask for.
_FREE_TO_CHANGE = re.compile(r"admin/.|play/")


def promises() -> set[str]:
    return {
        *_in_python(),
        *_of_the_command(),
        *_of_json_output(),
        *_routes(get_resolver().url_patterns),
        *_of_the_api(),
    }


def _in_python() -> Iterator[str]:
    yield from (f"python Fate.kind {kind}" for kind in get_args(Kind))
    for thing in [*(getattr(life, name) for name in life.__all__), *_RETURNED]:
        yield f"python {thing.__name__}"
        yield from _of_class(thing) if inspect.isclass(thing) else _parameters(thing.__name__, thing)


def _of_class(kind: type) -> Iterator[str]:
    name = kind.__name__
    if issubclass(kind, tuple):
        yield from (f"python {name}[{place}] {field}" for place, field in enumerate(vars(kind)["_fields"]))
    if kind in _RETURNED:
        return
    if issubclass(kind, BaseException):
        yield f"python {name} is a {kind.__mro__[1].__name__}"
    if kind in (life.Pattern, life.Universe, life.Limits, life.ParseError):
        yield from _parameters(name, kind)
    members = dict.fromkeys(field.name for field in dataclasses.fields(kind)) if dataclasses.is_dataclass(kind) else {}
    members |= vars(life.ParseError("")) if kind is life.ParseError else {}
    for member, value in (members | vars(kind)).items():
        if not member.startswith("_") or (value and _PROTOCOLS.fullmatch(member)):
            yield f"python {name}.{member}"
        if not member.startswith("_") and (inspect.isfunction(value) or isinstance(value, classmethod)):
            yield from _parameters(f"{name}.{member}", getattr(kind, member))


def _parameters(name: str, function: Callable[..., object]) -> Iterator[str]:
    """A line for each, so that a new optional one breaks nothing. A new required one changes the count."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    yield f"python {name}() requires {sum(each.default is each.empty for each in parameters)}"
    for place, each in enumerate(parameters, 1):
        default = "" if each.default is each.empty else f" = {each.default!r}"
        yield f"python {name}() {'keyword' if each.kind is each.KEYWORD_ONLY else place}: {each.name}{default}"


def _of_the_command() -> Iterator[str]:
    yield from (
        f"status {name} {getattr(cli, name)}" for name in ("FAILED", "BAD_INPUT", "LIMIT_REACHED", "INTERRUPTED")
    )
    context = click.Context(cli.group)
    for name in ["", *cli.COMMANDS]:
        command, title = cli.group.get_command(context, name) or cli.group, f"command {name}".strip()
        yield f"{title} requires {sum(each.required for each in command.params)}"
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        yield from (f"{title} {place}: {each.human_readable_name}" for place, each in enumerate(arguments, 1))
        for option in (each for each in command.params if isinstance(each, click.Option)):
            yield from (f"{title} {flag}{'' if option.is_flag else ' VALUE'}" for flag in option.opts)
            if isinstance(option.type, click.Choice):
                yield from (f"{title} {option.opts[-1]} {choice}" for choice in option.type.choices)


def _of_json_output() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for command in _JSON_COMMANDS:
            printed = CliRunner().invoke(cli.group, f"{command} --json", catch_exceptions=False).stdout
            yield from _fields(f"json {command.split()[0]} ", json.loads(printed))


def _fields(path: str, value: object) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _fields(f"{path}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            name = f"{path}.{'*' if path.rpartition('.')[2] in _KEYED_BY_DATA else key}"
            yield name
            yield from _fields(name, item)


def _routes(patterns: Iterable[URLPattern | URLResolver], above: str = "") -> Iterator[str]:
    for each in patterns:
        route = above + re.sub(r"<[^>]*>", "*", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, route)
        elif not _FREE_TO_CHANGE.match(route):
            yield f"route /{route}"


def _of_the_api() -> Iterator[str]:
    from lifecomb.web.api.urls import api

    schema = api.get_openapi_schema()

    def shape(path: str, node: dict[str, Any], *, sent: bool) -> Iterator[str]:
        """By path, since the schemas' own names are not on the wire."""
        if "$ref" in node:
            node = schema["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        if "type" in node:
            yield f"{path}: {node['type']}"
        if sent and "properties" in node:
            yield f"{path} requires {len(node.get('required', ()))}"
        yield from (f"{path} = {choice!r}" for choice in node.get("enum", ()))
        below = [(path, each) for each in node.get("anyOf", ())]
        below += [(f"{path}.{name}", each) for name, each in node.get("properties", {}).items()]
        for inner_path, inner in below + ([(f"{path}[]", node["items"])] if "items" in node else []):
            yield from shape(inner_path, inner, sent=sent)

    for path, methods in schema["paths"].items():
        for method, call in methods.items():
            title = f"api {method.upper()} {path}"
            yield f"{title} is {call['operationId']}"
            for each in call["parameters"]:
                yield from shape(f"{title} {each['in']} {each['name']}", each["schema"], sent=True)
            for part, body in {"body": call.get("requestBody", {}), **call["responses"]}.items():
                name = "api error" if str(part)[0] in "45" else f"{title} {part}"
                yield from [name] if body else ()
                for content in body.get("content", {}).values():
                    yield from shape(name, content["schema"], sent=part == "body")


def recorded() -> set[str]:
    return set(RECORD.read_text("utf-8").splitlines())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="lifecomb.web.settings", LIFECOMB_DATA_DIR=folder)
        django.setup()
        now, before = promises(), recorded()
    RECORD.write_text("".join(f"{line}\n" for line in sorted(now | before)), "utf-8", newline="\n")
    print(f"{len(now - before)} added", *(f"broken: {line}" for line in sorted(before - now)), sep="\n")


if __name__ == "__main__":
    main()
