"""Each private name in `healthweb/reflex_internals.py` still does what we use it for."""

import asyncio
import json
import subprocess
import sys
from types import SimpleNamespace

import pytest
import reflex as rx
from reflex.app import EventNamespace
from reflex.istate.manager.memory import StateManagerMemory
from reflex.istate.manager.token import BaseStateToken
from reflex_base.constants import Templates
from reflex_base.environment import environment
from reflex_base.registry import RegistrationContext

from healthweb import reflex_internals
from healthweb.site.build import ensure_built
from healthweb.site.libraries import CHUNK
from healthweb.site.node import node_environment
from healthweb.site.paths import WORK
from tests.server import clean_environment

TEMPLATE = Templates.Dirs.WEB_TEMPLATE


def test_reflex_reads_the_variables_that_make_it_serve_without_compiling(monkeypatch):
    switches = [environment.REFLEX_SKIP_COMPILE, environment.REFLEX_MOUNT_FRONTEND_COMPILED_APP]
    assert [switch.get() for switch in switches] == [False, False]
    for name, value in reflex_internals.SERVE_WITHOUT_COMPILING.items():
        monkeypatch.setenv(name, value)
    assert [switch.get() for switch in switches] == [True, True]


@pytest.mark.parametrize(
    ("page", "socket"),
    [("http://10.0.0.7:3001/gm/A", "ws://10.0.0.7:3001/_event"), ("https://a.example/", "wss://a.example/_event")],
)
def test_the_socket_connects_to_where_the_page_came_from(page, socket):
    script = reflex_internals.use_page_origin((TEMPLATE / reflex_internals.CLIENT_SCRIPT).read_text(encoding="utf-8"))
    assert reflex_internals.use_page_origin(script) == script
    function = script.partition("export const getBackendURL = ")[2].partition("\n};")[0] + "}"
    program = f"""const window = {{ location: new URL({json.dumps(page)}) }};
        console.log(({function})("ws://localhost:8000/_event").href)"""
    assert subprocess.check_output(["node"], input=program, env=node_environment(), text=True).strip() == socket


def test_a_vite_option_is_set_once_however_often_the_pages_are_compiled():
    ensure_built()
    config = (WORK / ".web" / "vite.config.js").read_text(encoding="utf-8")
    assert '  build: {\n    target: ["chrome79"' in config
    for value in ("first", "second"):
        config = reflex_internals.set_vite_option(config, "server", "proxy", value)
    assert "  server: {\n    proxy: second,\n" in config
    assert config.count("proxy:") == 1


def test_the_libraries_get_one_chunk_however_often_the_pages_are_built():
    ensure_built()
    config = (WORK / ".web" / "vite.config.js").read_text(encoding="utf-8")
    assert config.count(CHUNK) == 1
    assert reflex_internals.add_vite_chunk(config, CHUNK) == config


def test_a_postcss_plugin_follows_the_inlining_of_imports():
    config = reflex_internals.add_postcss_plugin((TEMPLATE / "postcss.config.js").read_text(encoding="utf-8"), "ours")
    assert '"postcss-import": {},\n    "ours": {},\n' in config


@pytest.mark.parametrize(
    "patch",
    [
        reflex_internals.use_page_origin,
        lambda text: reflex_internals.set_vite_option(text, "server", "proxy", "{}"),
        lambda text: reflex_internals.add_postcss_plugin(text, "ours"),
        lambda text: reflex_internals.add_vite_chunk(text, "{}"),
    ],
)
def test_a_file_that_reflex_has_rewritten_stops_the_build(patch):
    with pytest.raises(RuntimeError, match="update"):
        patch("export default {};\n")


def test_a_plain_app_has_no_overlay_or_toaster_and_shows_our_page_when_it_breaks():
    program = """
import reflex as rx
from healthweb.reflex_internals import plain_app
app = plain_app(rx.el.p("It broke"))
print(app.toaster, [str(wrapper) for wrap in app.app_wraps.values() if (wrapper := wrap(True))])
"""  # in a process of its own, since a process has one app
    shown = subprocess.check_output([sys.executable, "-c", program], env=clean_environment(), encoding="utf-8")
    assert shown.startswith("None ['jsx(ErrorBoundary,")
    assert "It broke" in shown
    assert "Overlay" not in shown


def states_left(*, tab_is_on=None, busy=False):
    """Whose states Reflex still holds, once socket "old" of the tab "ours" has closed."""

    async def close_socket():
        app = SimpleNamespace(state_manager=StateManagerMemory())
        app.event_namespace = EventNamespace("/_event", app)
        if tab_is_on:
            await app.event_namespace._token_manager.link_token_to_sid("ours", tab_is_on)
        ours, another = (BaseStateToken(ident=name, cls=rx.State) for name in ("ours", "another"))
        await app.state_manager.get_state(another)
        async with app.state_manager.modify_state(ours):
            if busy:
                reflex_internals.forget_state(app, "old", "ours")
        if not busy:
            reflex_internals.forget_state(app, "old", "ours")
        left = set(app.state_manager.states)
        await app.state_manager.close()
        return left

    with RegistrationContext.ensure_context():
        return asyncio.run(close_socket())


@pytest.mark.parametrize("tab_is_on", [None, "old"])
def test_a_closed_sockets_state_is_forgotten(tab_is_on):
    assert states_left(tab_is_on=tab_is_on) == {"another"}


def test_a_state_is_kept_if_its_tab_is_back_on_another_socket():
    assert states_left(tab_is_on="new") == {"ours", "another"}


def test_a_state_is_kept_while_a_handler_is_using_it():
    assert states_left(busy=True) == {"ours", "another"}


def test_the_app_its_handlers_and_its_sockets_can_be_found():
    with RegistrationContext():
        app = rx.App()
        assert reflex_internals.running_app() is app
    assert (reflex_internals.token_of(app, "sid"), app.event_namespace.sid_to_token) == ("", {})
    app.event_namespace.sid_to_token["sid"] = "token"
    assert reflex_internals.token_of(app, "sid") == "token"
    handlers = reflex_internals.event_handlers()
    assert handlers[f"{rx.State.get_full_name()}.hydrate_and_load"].__qualname__ == "State.hydrate_and_load"


def test_a_watched_var_reads_the_store_that_reflexs_own_pages_do():
    ensure_built()
    scripts = "".join(path.read_text(encoding="utf-8") for path in (WORK / ".web" / "utils").glob("context*.js*"))
    assert all(name in scripts for name in ("StateStoreContext", "subscribe", "getSnapshot"))


def test_a_form_that_reflex_could_not_unpack_is_noticed():
    reflex_internals.check_form_data({"__reflex_form_data__": [["name", "Ilse"]]}, dict[str, str])
    with pytest.raises(TypeError):
        reflex_internals.check_form_data({"__reflex_form_data__": 7}, dict[str, str])
