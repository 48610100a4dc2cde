import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, BrowserContext, BrowserType, Error, Page, sync_playwright

from tests.browser.acts import LAPTOP, PHONE, button, plays
from tests.client import Campaign

COMMANDS = (
    "chromium-headless-shell",  # it opens a new context for a fifth of the work
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
)
MAC_APPS = ("Chromium", "Google Chrome", "Microsoft Edge")
WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
WINDOWS_APPS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
HOW_TO_GET_ONE = (
    "The browser tests need Chromium, Chrome or Edge: install one, set HEALTHWEB_CHROMIUM to its path, "
    "or run `uv run playwright install --with-deps chromium`."
)


def installed_browsers(chromium: BrowserType) -> list[str]:
    places = [
        *COMMANDS,
        *(f"/Applications/{app}.app/Contents/MacOS/{app}" for app in MAC_APPS),
        *(Path(os.environ[folder], app) for folder in WINDOWS_FOLDERS if folder in os.environ for app in WINDOWS_APPS),
        chromium.executable_path,
    ]
    return [found for place in places if (found := shutil.which(str(place)))]


def candidates(chromium: BrowserType) -> Iterator[str]:
    """The browsers to try in turn. Playwright's own is downloaded only if none of the others starts."""
    yield from installed_browsers(chromium)
    try:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True, timeout=600)
    except subprocess.SubprocessError:
        return
    yield chromium.executable_path


def launch(chromium: BrowserType) -> Browser:
    if chosen := os.environ.get("HEALTHWEB_CHROMIUM"):
        return chromium.launch(executable_path=shutil.which(chosen) or chosen)
    reason = HOW_TO_GET_ONE
    for path in candidates(chromium):
        try:
            return chromium.launch(executable_path=path)
        except Error as error:
            reason += f" {path} did not start: {error.message.splitlines()[0]}"
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright, launch(playwright.chromium) as running:
        yield running


@pytest.fixture
def open_page(browser: Browser) -> Iterator[Callable[..., Page]]:
    """Opens pages as separate devices would, sharing no storage. An uncaught error on any of them fails the test."""
    contexts: list[BrowserContext] = []
    errors: list[str] = []

    def open_page(url: str, size: tuple[int, int] = (1280, 800), **context_options: Any) -> Page:
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **context_options)
        contexts.append(context)
        context.on("weberror", lambda event: errors.append(f"{url}: {event.error.stack or event.error.message}"))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    if errors:
        pytest.fail("Uncaught errors in the page:\n" + "\n".join(errors), pytrace=False)


@pytest.fixture
def game(server):
    game = Campaign(server, name="The Drowned Library")
    game.add("Ilse")
    game.add("Wren")
    return game


@pytest.fixture
def console(game, open_page):
    return open_page(game.url("gm"), LAPTOP)


@pytest.fixture
def sit(game, open_page):
    def sit(name):
        phone = open_page(game.url("play"), PHONE)
        button(phone, name).click()
        plays(phone, name)
        return phone

    return sit
