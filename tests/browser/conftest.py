import pytest
from playwright.sync_api import sync_playwright

from tests.serving import served
from tests.support import program


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with served(tmp_path_factory.mktemp("site")) as url:
        yield url


@pytest.fixture(scope="package")
def browser():
    executable = program("chromium", "chromium-browser", "google-chrome", "chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def page(browser, site):
    """A fresh visitor's page. An uncaught error or a breach of the security policy fails the test."""
    faults = []
    with browser.new_context(base_url=site) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        yield page
    assert not faults
