"""A person at the web app, in a browser of their own."""

import re

from browsing import Window
from playwright.sync_api import expect

PATIENCE_MS = 60_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=PATIENCE_MS)


class Visitor(Window):
    """`problems` gathers script errors, breaches of the page's policy and outside requests.

    The browser is told that it has no WebGL, unless asked: without a GPU, that is slow.
    """

    def __init__(self, browser, server, phone=False, webgl=False):
        self.server = server
        self.problems = []
        screen = PHONE if phone else DESKTOP
        self.context = browser.new_context(
            base_url=server.url, ignore_https_errors=True, reduced_motion="reduce", **screen
        )
        self.context.set_default_timeout(PATIENCE_MS)
        if not webgl:
            self.context.add_init_script("delete window.WebGLRenderingContext")
        super().__init__(self.context.new_page())
        self.context.on("console", self._on_console)
        self.context.on("request", self._on_request)
        self.context.on("weberror", lambda failure: self.problems.append(str(failure.error)))

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def section(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def expect_heading(self, text):
        expect(self.page.get_by_role("heading", name=text, exact=True)).to_be_visible()

    def arrive_at_match(self):
        """The match whose page opens next, as the admin sees it."""
        address = re.compile(r"/m/([\w-]+)")
        expect(self.page).to_have_url(address)
        return self.server.match(address.search(self.page.url)[1])

    def download(self, button):
        """The name and the path of what a button saves."""
        with self.page.expect_download() as saving:
            self.button(button).click()
        return saving.value.suggested_filename, saving.value.path()

    def _on_console(self, message):
        refusal = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not refusal:
            self.problems.append(message.text)

    def _on_request(self, request):
        if not request.url.removeprefix("blob:").startswith((self.server.url, "data:")):
            self.problems.append(f"requested {request.url}")
