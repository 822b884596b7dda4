import os

import pytest

from tests.browser.lab import CHROMIUM, chromium, close, jupyter_lab


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab_server(browser, tmp_path_factory):
    with jupyter_lab(browser, tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def lab(lab_server):
    """JupyterLab on a fresh copy of the course. Pages and kernels are closed after each test."""
    yield lab_server
    for context in lab_server.browser.contexts:
        for page in context.pages:
            if "/lab/" in page.url:
                close(page)
