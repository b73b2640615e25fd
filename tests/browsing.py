"""Real headless Chromium, and what tests of both pages ask of it."""

import shutil
from base64 import b64decode
from contextlib import contextmanager
from io import BytesIO

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from projects import picture

MARKUP = "<img src=x onerror=window.hacked=1> </script><b>&amp;</b>"
PHONE = {"width": 375, "height": 740}

expect.set_options(timeout=30_000)  # the machine may be busy with other tests


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "these tests need Chromium on the PATH; `./run test` installs it"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def watched_page(browser, home):
    """Fails on any script error, and on any request for an address that is not under `home`."""
    page, errors, addresses = browser.new_page(), [], []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("request", lambda request: addresses.append(request.url))
    yield page
    page.close()
    assert not errors
    assert not [a for a in addresses if not a.startswith((home, "data:", "blob:"))]


def serious_violations(page):
    found = Axe().run(page).response["violations"]
    return [
        (violation["id"], [node["html"] for node in violation["nodes"]][:3])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]


def overflows_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def pixels_of(page, selector):
    """What a video or a canvas shows, as rows of R, G and B."""
    address = page.eval_on_selector(
        selector,
        """(source) => {
          const copy = document.createElement("canvas");
          copy.width = source.videoWidth ?? source.width;
          copy.height = source.videoHeight ?? source.height;
          copy.getContext("2d").drawImage(source, 0, 0);
          return copy.toDataURL();
        }""",
    )
    return picture(BytesIO(b64decode(address.partition(",")[2])))


def differing(first, second):
    """How many pixels differ by more than compression explains."""
    return int((abs(first.mean(axis=2) - second.mean(axis=2)) > 60).sum())
