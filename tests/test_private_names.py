"""Only `healthweb/reflex_internals.py` may use a private name of Reflex, Socket.IO or Engine.IO."""

import ast
import re

import pytest

from healthweb.site.paths import ROOT

EXEMPT = "healthweb/reflex_internals.py"
LIBRARY = re.compile(r"(reflex|socketio|engineio)(_\w+)?(\.|$)")
PUBLIC_MODULES = {"reflex", "reflex.event", "reflex.vars", "socketio", "socketio.packet", "engineio", "engineio.packet"}
UNDOCUMENTED = {"app_wraps", "eio", "token_to_sid", "sid_to_token", "istate"}
PRIVATE_TEXT = re.compile(r"__REFLEX|__reflex|\bstate\.js\b")
NAMED_TUPLE = {"_asdict", "_fields", "_make", "_replace"}


def is_private(name):
    return name in UNDOCUMENTED or (name.startswith("_") and not name.endswith("__") and name not in NAMED_TUPLE)


def is_own(owner):
    return ast.unparse(owner) in ("self", "cls", "super()")


def private_names(source):
    """Types are not known here, so an underscored attribute of any other object counts."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=names):
                yield from (
                    alias.name for alias in names if LIBRARY.match(alias.name) and alias.name not in PUBLIC_MODULES
                )
            case ast.ImportFrom(module=str(module), names=names) if LIBRARY.match(module):
                if module not in PUBLIC_MODULES:
                    yield module
                yield from (alias.name for alias in names if is_private(alias.name))
            case ast.Attribute(value=owner, attr=name) if is_private(name) and not is_own(owner):
                yield name
            case ast.keyword(arg=str(name)) if is_private(name):
                yield name
            case ast.Call(
                func=ast.Name(id="getattr" | "setattr" | "hasattr" | "delattr"),
                args=[_, ast.Constant(value=str(name)), *_],
            ) if is_private(name):
                yield name
            case ast.Constant(value=str(text)):
                yield from PRIVATE_TEXT.findall(text)


def test_no_other_module_uses_a_private_name():
    files = [*ROOT.glob("*.py"), *(file for top in ("healthweb", "scripts") for file in (ROOT / top).rglob("*.py"))]
    sources = {file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8") for file in files}
    assert "healthweb/app.py" in sources
    checked = {path: source for path, source in sources.items() if path != EXEMPT}
    assert {(path, name) for path, source in checked.items() for name in private_names(source)} == set()


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("import reflex.istate.manager", "reflex.istate.manager"),
        ("from reflex_base.registry import RegistrationContext", "reflex_base.registry"),
        ("from engineio.async_socket import AsyncSocket", "engineio.async_socket"),
        ("from reflex import _x", "_x"),
        ("self.app.sio._send_packet(packet)", "_send_packet"),
        ("getattr(app, '_api')", "_api"),
        ("del app.app_wraps[5, 'Overlay']", "app_wraps"),
        ("rx.Var('x', _var_type=str)", "_var_type"),
        ("os.environ['__REFLEX_SKIP_COMPILE'] = '1'", "__REFLEX"),
        ("modify('utils/state.js', patch)", "state.js"),
    ],
)
def test_each_way_of_using_one_is_noticed(source, name):
    assert list(private_names(source)) == [name]
