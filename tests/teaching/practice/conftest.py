import os
import re
import shlex
import shutil
import threading
from contextlib import chdir
from pathlib import Path

import pytest

from shatterproof.cli.app import run
from shatterproof.teaching.practice.server import open_server

ROOT = Path(__file__).parents[3]
NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
PATIENCE = 120_000  # milliseconds; only a test that fails waits so long


def pytest_runtest_setup(item):
    if item.get_closest_marker("browser"):
        if CHROMIUM is None:
            pytest.skip("there is no Chromium on PATH")
        if "browser" not in item.config.option.markexpr:
            pytest.skip("it downloads the page's runtime, so ask for it with -m browser")


@pytest.fixture(scope="session")
def documented():
    """The commands of the manual that start with some words."""
    blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", (ROOT / "docs/practice.md").read_text("utf-8"))
    return lambda start: [x for x in "".join(blocks).splitlines() if x.startswith(start)]


@pytest.fixture(scope="session")
def sites(tmp_path_factory, documented):
    """A folder with the sites that the manual's commands write."""
    folder = tmp_path_factory.mktemp("sites")
    shutil.copytree(ROOT / "examples", folder / "examples")
    with chdir(folder):
        for line in documented("shatterproof practice"):
            assert "--serve" in line or run(shlex.split(line)[1:]) == 0
    return folder


@pytest.fixture(scope="session")
def host(sites):
    """Each site is then below the root, as on a course's pages."""
    with open_server(sites, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.address
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=os.fspath(CHROMIUM), args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def open_page(browser):
    """Opens a blank page in a new profile. It lists its `requests` and its scripts' `errors`."""

    def opened(**options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 1000}} | options)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.requests, page.errors = [], []
        context.on("request", lambda request: page.requests.append(request))
        page.on("pageerror", lambda error: page.errors.append(error))
        return page

    return opened


@pytest.fixture(scope="session")
def loaded(open_page, host):
    page = open_page()
    page.clock.install()  # it keeps time until a test puts it forward
    page.goto(f"{host}homework/")
    return page


@pytest.fixture
def page(loaded, host):
    """The homework's site. Tests share it, as Python takes seconds to start."""
    yield loaded
    errors, loaded.errors[:] = loaded.errors[:], []
    assert errors == []
    assert {(x.method, x.url.startswith(host)) for x in loaded.requests} == {("GET", True)}


@pytest.fixture
def fresh(open_page):
    """Opens pages of the test's own."""
    pages = []
    yield lambda **options: pages.append(open_page(**options)) or pages[-1]
    for one in pages:
        one.context.close()
    assert [error for one in pages for error in one.errors] == []
