"""Starts a browser, and a server of the playground, for tests/browser/ and the benchmark."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

IS_FIREFOX = os.environ.get("KNIGHT_BROWSER") == "firefox"


@contextmanager
def launched():
    names = ("firefox", "firefox-esr") if IS_FIREFOX else ("google-chrome", "chromium")
    program = shutil.which(names[0]) or shutil.which(names[1])
    assert program, f"neither {names[0]} nor {names[1]} is on the PATH"
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # then Chromium has no sandbox
    with sync_playwright() as playwright:
        if IS_FIREFOX:  # This channel drives an ordinary Firefox, through WebDriver BiDi.
            yield playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            yield playwright.chromium.launch(executable_path=program, chromium_sandbox=not is_root)


@contextmanager
def served(site=None):
    """Yield the address of `knight play`, or of a plain file server for a static site's folder."""
    play = "knight", "play", "--port", "0", "--no-browser"
    files = "http.server", "0", "--bind", "127.0.0.1", "--directory", site
    command = sys.executable, "-u", "-m", *(files if site else play)
    log = subprocess.DEVNULL if site else None
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server:
        try:
            yield re.search(r"http://[\d.:]+/", server.stdout.readline())[0]
        finally:
            server.terminate()
