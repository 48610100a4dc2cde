"""WebKit and Firefox as Debian ships them, which Playwright cannot drive. Each device is a browser of its own."""

import base64
import contextlib
import json
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.postgres import need

PATIENCE_SECONDS = 60


def wait_for(find, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.1)
    return found


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def home_folder():
    """Yields a folder, and an environment in which a browser writes nowhere else."""
    with tempfile.TemporaryDirectory(prefix="healthweb-browser-", ignore_cleanup_errors=True) as folder:
        yield Path(folder), {"PATH": os.environ["PATH"], "HOME": folder, "LANG": "C.UTF-8"}


class WebKit:
    def __init__(self, driver):
        self.driver = driver

    def visit(self, url):
        self.driver.get(url)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, xpath):
        self.driver.find_element(By.XPATH, xpath).click()

    def screenshot(self):
        return self.driver.get_screenshot_as_png()


@contextlib.contextmanager
def webkit(width, height):
    program = need("WebKitWebDriver", "webkit2gtk-driver")
    # With -displayfd, Xvfb picks a free display and prints its number once it is ready.
    xvfb = [need("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2048x1280x24"]
    with home_folder() as (_, environment), running(xvfb, stdout=subprocess.PIPE, text=True) as display:
        environment["DISPLAY"] = f":{int(display.stdout.readline())}"
        with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program, env=environment)) as driver:
            driver.set_window_size(width, height)
            yield WebKit(driver)


class Firefox:
    """Speaks Marionette: WebDriver's commands over a socket, each message as LENGTH:JSON."""

    def __init__(self, stream):
        self.stream = stream
        self._receive()  # the greeting
        self.command("WebDriver:NewSession")

    def _receive(self):
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        assert length, "Firefox hung up"
        return json.loads(self.stream.read(int(length)))

    def command(self, name, **parameters):
        message = json.dumps([0, 1, name, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._receive()
        assert error is None, f"{name}: {error['message']}"
        return result.get("value")

    def visit(self, url):
        self.command("WebDriver:Navigate", url=url)

    def evaluate(self, expression):
        return self.command("WebDriver:ExecuteScript", script=f"return {expression}", args=[])

    def click(self, xpath):
        (element,) = self.command("WebDriver:FindElement", using="xpath", value=xpath).values()
        self.command("WebDriver:ElementClick", id=element)

    def screenshot(self):
        return base64.b64decode(self.command("WebDriver:TakeScreenshot", full=False))


@contextlib.contextmanager
def firefox(width, height):
    program = need("firefox-esr", "firefox-esr")
    with home_folder() as (profile, environment):
        # Firefox picks a free port, and writes it into the profile.
        (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
        port_file = profile / "MarionetteActivePort"
        with running([program, "--headless", "--marionette", "--no-remote", "--profile", profile], env=environment):
            port = int(wait_for(lambda: port_file.exists() and port_file.read_text(), "Firefox to start"))
            connection = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
            with connection, connection.makefile("rwb") as stream:
                browser = Firefox(stream)
                browser.command("WebDriver:SetWindowRect", width=width, height=height)
                yield browser
