"""The practice page in Chromium, beside the same calls outside it, as Markdown.

    python benchmarks/practice.py [--laps 3]

A point is dragged round a loop with the mouse. After each move, the page's requests are made again
in this process. Times are medians, after a first lap. Chromium must be on PATH.
"""

import argparse
import gc
import json
import math
import shutil
import statistics
import tempfile
import threading
import time
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import sync_playwright
from release import row

from shatterproof.teaching.practice.browser.requests import Requests
from shatterproof.teaching.practice.server import open_server
from shatterproof.teaching.practice.site import write_site

STEPS = 20  # of one lap
# The first point is dragged. On its way the labelling both occurs and is missing.
DRAGS = [
    ("intervals(2)", "0;-15/4;-7/4;5/4;15/4", "01101"),
    ("halfspaces(2)", "0,0;-4,1;4,1;1,4", "0111"),
    ("boxes(2)", "0,0;-3,1;-1,3;2,-1", "0111"),
    ("balls(2)", "0,0;-4,1;4,1;1,4", "0111"),
    ("polygons(3)", "0,0;-4,1;4,1;1,4;-2,4;-4,-3;4,-3", "0111100"),
]

# Logs each request with its reply and its time, from the page's side.
LOGGING = """
window.calls = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const call = { request: message.request, start: performance.now(), reply: null };
  const end = (x) => Object.assign(call, { ms: performance.now() - call.start, reply: x.data });
  this.addEventListener("message", end, { once: true, capture: true });
  calls.push(call);
  post.call(this, message);
};
"""
# Adds to each reply the time that it took in the worker.
TIMING = """() => {
  const [handle, post] = [self.onmessage, self.postMessage];
  let start;
  self.onmessage = (event) => { start = performance.now(); handle(event); };
  self.postMessage = (reply) => post({ ...reply, ms: performance.now() - start });
}"""


def first_verdict(page, address, folder):
    """Its seconds, and the bytes before it. The parts that come later are held back until then."""
    asked, held = [], []
    page.context.on("request", lambda request: asked.append(request))
    for part in json.loads((folder / "site.json").read_text())["runtime"]["parts"].values():
        page.route(address + part["url"], lambda route: held.append(route))
    page.goto(address)
    page.wait_for_selector("#labelling .verdict", timeout=300_000)
    seconds = page.evaluate("performance.now() / 1000")
    names = {one.url for one in asked} - {route.request.url for route in held}
    size = sum((folder / (x.removeprefix(address) or "index.html")).stat().st_size for x in names)
    for route in held:
        route.continue_()
    page.unroute_all()
    return seconds, size


def moves(page, source, points, labels, laps):
    """Yields the lap, and the calls that one move of the mouse has made."""
    address = f"class={quote(source)}&points={points}&labels={labels}"
    page.evaluate("(address) => location.hash = address", address)
    page.wait_for_timeout(3000)  # for the small pictures
    page.wait_for_selector("#shattering .verdict")
    board, point = (page.locator(one).first.bounding_box() for one in (".board", ".handle"))
    page.mouse.move(point["x"] + point["width"] / 2, point["y"] + point["height"] / 2)
    page.mouse.down()
    for step in range((1 + laps) * STEPS):
        turn = 2 * math.pi * step / STEPS
        x, y = 0.5 + 0.4 * math.cos(turn), 0.5 + 0.3 * math.sin(2 * turn + 0.5)
        page.mouse.move(board["x"] + x * board["width"], board["y"] + y * board["height"])
        page.wait_for_timeout(150)  # so that the driver is idle while the page works
        page.wait_for_function("() => calls.every((call) => call.reply)")
        calls = page.evaluate("() => calls.splice(0)")
        yield step // STEPS, [one for one in calls if "value" in one["reply"]]
    page.mouse.up()


def compare(page, source, points, labels, laps):
    requests, times = Requests(), {True: [], False: []}
    for lap, calls in moves(page, source, points, labels, laps):
        for call in calls:
            text, start = json.dumps(call["request"]), time.perf_counter()
            reply = requests.reply(text)
            native = 1000 * (time.perf_counter() - start)
            if lap and call["request"]["ask"] == "labelling":
                occurs = json.loads(reply)["value"]["occurs"]
                assert occurs == call["reply"]["value"]["occurs"], call
                times[occurs].append((native, call["reply"]["ms"], call["ms"]))
    for occurs, triples in times.items():
        native, *others = (statistics.median(side) for side in zip(*triples, strict=True))
        about = f"`{source}`", str(len(labels)), "occurs" if occurs else "missing"
        figures = (f"{ms:.1f} ms ({ms / native:.1f}×)" for ms in others)
        row(*about, str(len(triples)), f"{native:.1f} ms", *figures)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=3)
    laps = parser.parse_args().laps
    gc.set_threshold(100_000)  # as the page has it
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        write_site(folder := Path(name))
        server = open_server(folder, 0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu", "--disable-quic"]
        )
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        page.add_init_script(LOGGING)
        seconds, size = first_verdict(page, server.address, folder)
        print(f"Chromium {browser.version}, first verdict: {seconds:.1f} s, {size / 1e6:.1f} MB.\n")
        page.workers[0].evaluate(TIMING)
        row("Class", "Points", "Labelling", "Verdicts", "Native", "In the worker", "With messages")
        print("|---|--:|---|--:|--:|--:|--:|")
        for drag in DRAGS:
            compare(page, *drag, laps)
        browser.close()
        server.shutdown()


if __name__ == "__main__":
    main()
