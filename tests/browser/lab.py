"""A real JupyterLab in a real Chromium, for tests, benchmarks and screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


class Lab:
    def __init__(self, browser, folder, address):
        self.browser, self.folder, self.address = browser, folder, address

    def open(self, name, size=(1366, 768), zoom=1):
        """A page with the notebook open and its kernel ready. `page.errors` has script errors."""
        viewport = {"width": size[0], "height": size[1]}
        page = self.browser.new_page(viewport=viewport, device_scale_factor=zoom)
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.set_default_timeout(120_000)
        page.goto(self.address.format(workspace=secrets.token_hex(4), name=name))
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        return page

    def run(self, *cells, **options):
        """A page on which these cells have been run."""
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return run_all(self.open(name, **options))


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0, timeout=120_000)
    return page


def set_theme(page, theme):
    command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
    page.wait_for_selector(f"body[data-jp-theme-name='JupyterLab {theme}']", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def close(page):
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.close()


@contextmanager
def jupyter_lab(browser, scratch: Path):
    """Run `aisearch lab` on a folder inside `scratch`."""
    for plugin, values in SETTINGS.items():
        path = scratch / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port, token = probe.getsockname()[1], secrets.token_hex(16)
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_RUNTIME_DIR": "runtime",
    }
    environment = os.environ | {name: str(scratch / place) for name, place in folders.items()}
    program = [sys.executable, "-m", "aisearch", "lab", str(scratch / "course"), "--no-browser"]
    program += ["--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"]
    program += ["--allow-root", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    with (scratch / "lab.log").open("w") as log:
        server = subprocess.Popen(program, env=environment, stdout=log, stderr=log)
    try:
        while f"127.0.0.1:{port}" not in (said := (scratch / "lab.log").read_text()):
            assert server.poll() is None, said
            time.sleep(0.2)
        address = (
            f"http://127.0.0.1:{port}/lab/workspaces/{{workspace}}/tree/{{name}}?token={token}"
        )
        yield Lab(browser, scratch / "course", address)
    finally:
        server.terminate()
        server.wait(60)
