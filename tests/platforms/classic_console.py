"""Shows the banner on a stand-in for Windows' classic console, which takes colours by calls and never as ANSI codes.

Run in a process of its own. Each colour that the console is given is printed as <NUMBER>.
"""

import ctypes
import importlib
import sys
from unittest import mock

import rich.console

from healthweb.cli import banner
from healthweb.settings import Settings

WHITE_ON_BLACK = 7


def describe_screen(_handle, screen):
    screen._obj.wAttributes = WHITE_ON_BLACK
    return True


kernel32 = mock.Mock()
kernel32.GetConsoleScreenBufferInfo = describe_screen
kernel32.SetConsoleTextAttribute = lambda _handle, colours: sys.stdout.write(f"<{getattr(colours, 'value', colours)}>")
with mock.patch.object(ctypes, "WinDLL", lambda _name: kernel32, create=True), mock.patch("sys.platform", "win32"):
    importlib.import_module("rich._windows")
rich.console.WINDOWS = True
with mock.patch.object(sys.stdout, "isatty", lambda: True):
    banner.show(Settings(public_url="http://192.168.1.5:3000"), "/")
