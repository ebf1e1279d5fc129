"""The playground and its two other tabs in Chromium, beside the verdicts outside it."""

import json
import re
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from shatterproof import check, shatters, verify

pytestmark = pytest.mark.browser

FIXTURES = Path(__file__).parents[2] / "fixtures/format-1"
MARKUP = "<img src=x onerror=alert(1)><b id=injected>"


def go(page, address):
    """Follows a link, and waits until the page has acted on it."""
    page.evaluate(
        """(address) => new Promise((resolve) => {
          history.replaceState(null, "", "#");
          addEventListener("hashchange", () => setTimeout(resolve), { once: true });
          location.hash = address;
        })""",
        address,
    )


def play(page, source, points, labels):
    go(page, f"tab=playground&class={quote(source)}&points={points}&labels={labels}")


def verdict(page, place):
    return page.locator(f"#{place}[aria-busy=false] .verdict")


def tiles(page, state):
    found = page.locator(f".tile.{state}").evaluate_all("(all) => all.map((x) => x.dataset.labels)")
    return {tuple(map(int, labels)) for labels in found}


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def handle(page, name):
    return page.locator("#editor").get_by_role("button", name=f"Point {name} at")


@pytest.mark.parametrize(
    ("source", "points", "labels"),
    [
        ("intervals()", "1;2;3", "101"),
        ("boxes(2)", "0,1;1,0;0,-1;-1,0", "1010"),
        ("halfspaces(2)", "0,0;1/3,1/3;1,1", "011"),
        ("balls(2)", "0,0;2,0;1,1/2;1,3", "1100"),
        ("{x in R : a <= x^2 <= b}", "sqrt(2);-sqrt(2);0", "110"),
        ("parities(3)", "1,0,0;0,1,0;1,1,0", "111"),
        ("{{}, {1}, {1, 2}}", "1;2", "01"),
        ("intervals(2)", "1;2;3;4;5;6", "110011"),
    ],
)
def test_the_verdicts_are_the_native_ones(page, source, points, labels):
    typed = [one.split(",") for one in points.split(";")]
    native = shatters(source, typed)
    play(page, source, points, labels)
    title = "Shattered" if native.shattered else "Not shattered"
    expect(verdict(page, "shattering").locator("strong")).to_have_text(title)
    assert tiles(page, "missing") == set(native.missing)
    assert tiles(page, "realised") == set(native.witnesses)
    occurs = tuple(map(int, labels)) in native.witnesses
    expect(verdict(page, "labelling")).to_contain_text("A concept" if occurs else "No concept")
    expect(verdict(page, "labelling")).to_contain_text("Certified")
    if occurs:
        expect(page.locator("#editor .concept")).to_have_count(1)
        concept = ", ".join(page.locator(".parameters span").all_inner_texts())
        assert check(source, points=typed, labels=labels, concept=concept).verdict == "correct"


def test_the_picture_holds_exactly_the_points_that_are_plus(page):
    play(page, "intervals(2)", "-4;-1;2;3", "1011")
    expect(page.locator("#editor .concept")).to_have_count(1)
    inside = "(path) => [...document.querySelectorAll('#editor .handle')].map((x) => "
    inside += "path.isPointInFill(new DOMPoint(parseFloat(x.style.left), parseFloat(x.style.top))))"
    assert page.locator("#editor .concept").evaluate(inside) == [True, False, True, True]
    play(page, "balls(2)", "-3,1;0,3;3,-2;1,1", "0101")
    expect(page.locator("#editor .concept")).to_have_count(1)
    assert page.locator("#editor .concept").evaluate(inside) == [False, True, False, True]


def test_the_mouse_adds_drags_labels_and_removes(page):
    play(page, "halfspaces(2)", "-2,0;0,0;2,0", "101")
    expect(verdict(page, "labelling")).to_contain_text("No concept")
    (left, _), (x, y) = centre(handle(page, "A")), centre(handle(page, "B"))
    unit = (x - left) / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 0.1 * unit, y - 1.45 * unit, steps=4)
    expect(verdict(page, "labelling")).to_contain_text("A concept")  # before it is let go
    page.mouse.up()
    expect(verdict(page, "shattering").locator("strong")).to_have_text("Shattered")
    expect(page).to_have_url(re.compile("points=-2,0;0,3/2;2,0&labels=101$"))
    page.mouse.click(x, y + 3 * unit)
    handle(page, "A").click()
    expect(page).to_have_url(re.compile("points=-2,0;0,3/2;2,0;0,-3&labels=0011$"))
    page.mouse.move(*centre(handle(page, "C")))
    page.mouse.down()
    page.mouse.move(5, y, steps=3)
    page.mouse.up()
    expect(page.locator("#typed-points")).to_have_value("(-2, 0), (0, 3/2), (0, -3)")
    page.locator(".tile[data-labels='110']").click()
    expect(page).to_have_url(re.compile("labels=110$"))


def test_the_keyboard_does_the_same(page):
    play(page, "intervals()", "1/2;1;-4", "101")
    page.locator("#editor").get_by_role("button", name="Add a point").press("Enter")
    for key in ("ArrowRight", "ArrowRight", "Space"):  # the first step jumps over both points
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile("points=1/2;1;-4;2&labels=1010$"))
    handle(page, "B").press("Delete")
    expect(page).to_have_url(re.compile("points=1/2;-4;2&labels=110$"))
    page.locator("#playground-tab").press("ArrowRight")
    expect(page.locator("#counterexample")).to_be_visible()


def test_a_class_and_points_can_be_chosen_or_typed(page):
    play(page, "boxes(2)", "0,0", "1")
    page.select_option("#catalog", label="Rays")
    expect(page.locator("#editor .board.line")).to_be_visible()
    page.fill("#source", "{x in R : ax >= 0}")
    page.press("#source", "Enter")
    expect(page.locator("#definition")).to_contain_text("write a*x for the product")
    expect(page.locator("#playground .verdict")).to_have_count(0)
    page.fill("#source", "{x in R : a*x >= 1}")
    page.press("#source", "Enter")
    expect(page.locator("#definition math").first).to_be_visible()
    page.fill("#typed-points", "0.1 and 250")
    page.press("#typed-points", "Enter")
    expect(handle(page, "A")).to_have_accessible_name(re.compile("at 1/10"))
    expect(handle(page, "B")).to_be_in_viewport()
    expect(verdict(page, "shattering")).to_contain_text("3 of the 4")


@pytest.mark.parametrize(
    ("goal", "given", "values"),
    [
        ("x >= a*log(x)", "a > 0, x > 0, x >= a*log(a)", "a = 3, x = 4"),
        ("x^2 >= x", "x > 0", "x = -1"),
        ("vc(either(H, G)) <= vc(H) + vc(G)", "H, G in Classes", "H = {{}}, G = {{1}}"),
    ],
)
def test_a_counterexample_gets_the_native_feedback(page, goal, given, values):
    go(page, "tab=counterexample")
    for name, text in {"goal": goal, "given": given, "values": values}.items():
        page.fill(f"#{name}", text)
    page.press("#values", "Enter")
    native = check(goal, given=given, counterexample=values, hint=1)
    found = verdict(page, "counterexample-result")
    expect(found.locator("strong")).to_have_text("Correct" if native else "Not correct")
    assert " ".join(found.locator(".hints p").all_inner_texts()) == native.feedback
    expect(page).to_have_url(re.compile(re.escape(f"values={quote(values, safe='')}")))


def test_sympy_is_fetched_when_a_search_needs_it(page):
    source = "{x in R : sin(w*x) > 0}"
    play(page, source, "-3;0;2", "110")
    expect(verdict(page, "shattering")).to_contain_text("Not shattered")
    assert tiles(page, "missing") == {(a, 1, b) for a in (0, 1) for b in (0, 1)}  # sin(0) is 0
    assert any("/sympy-" in request.url for request in page.requests)


def test_a_downloaded_certificate_verifies_and_a_forged_one_does_not(page, tmp_path):
    play(page, "intervals()", "1;2", "11")
    expect(verdict(page, "shattering")).to_contain_text("Shattered")
    with page.expect_download() as download:
        page.click("#save-certificate")
    download.value.save_as(path := tmp_path / "own.json")
    go(page, "tab=certificate")
    for one in (path, FIXTURES / "dimension-refutation.json"):
        page.set_input_files("#file", one)
        expect(verdict(page, "certificate-result")).to_contain_text(f"{one.name} is valid")
        assert page.inner_text("#certificate-result pre") == verify(one).statement
    forged = json.loads(path.read_text())
    realised = forged["proof"]["labellings"]["realised"]
    realised["10"] = realised["01"]
    path.write_text(json.dumps(forged))
    dropped = page.evaluate_handle(
        """(text) => {
          const data = new DataTransfer();
          data.items.add(new File([text], "forged.json"));
          return data;
        }""",
        path.read_text(),
    )
    page.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
    expect(verdict(page, "certificate-result")).to_contain_text("forged.json is not valid")
    assert page.inner_text("#certificate-result pre") == verify(path).reason


def test_text_in_the_address_stays_text(page):
    play(page, "intervals()", quote(MARKUP), "1")
    expect(page.locator("#labelling .problem")).to_be_visible()
    expect(page.locator("#editor .chips")).to_contain_text(MARKUP)
    play(page, MARKUP, "%E0%A4;" + "9" * 400, "x")
    expect(page.locator("#definition .problem")).to_contain_text("<img")
    expect(page.locator("#injected, main img")).to_have_count(0)


def test_only_typesetting_is_copied_from_html(page):
    html = (
        f'<p onclick="x()" id="a">one{MARKUP}<script>two</script><math><mi href="b">c</mi></math>'
    )
    shown = page.evaluate(
        """async (html) => {
          const holder = document.createElement("div");
          holder.append(...(await import("./typeset.js")).typeset(html));
          return holder.innerHTML;
        }""",
        html,
    )
    assert shown == "<p>one<img>twoc</p>"


@pytest.mark.parametrize("why", ["You stopped the search", "took too long"])
def test_a_stuck_worker_is_replaced(page, why):
    play(page, "intervals()", "1;2", "11")
    expect(verdict(page, "shattering")).to_contain_text("Shattered")
    expect(page.locator(".tile .concept")).to_have_count(4)
    page.workers[-1].evaluate("onmessage = () => { for (;;); }; null")
    handle(page, "A").click()
    expect(page.locator("#stop")).to_be_visible()
    if why == "took too long":
        page.clock.fast_forward("02:00")
    else:
        page.click("#stop")
    expect(verdict(page, "labelling")).to_contain_text(re.compile(f"Undecided.*{why}"))
    page.get_by_role("button", name="Try again").first.click()
    expect(verdict(page, "labelling")).to_contain_text("A concept gives − +")


def test_a_phone_can_play_before_python_loads_and_after_a_failed_download(fresh, host):
    page = fresh(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    held = []
    page.route("**/core-*", lambda route: held.append(route))
    page.goto(f"{host}playground/#class=intervals()&points=-3;0&labels=10")
    expect(page.locator("#progress")).to_be_visible()
    expect(handle(page, "A")).to_be_in_viewport()
    (left, _), (x, y) = centre(handle(page, "A")), centre(handle(page, "B"))
    unit, touch = (x - left) / 3, page.context.new_cdp_session(page)
    page.touchscreen.tap(x + 4 * unit, y)
    expect(handle(page, "C")).to_be_visible()
    for kind, places in (("Start", [0]), ("Move", [1]), ("Move", [2]), ("End", [])):
        fingers = [{"x": x + place * unit, "y": y} for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    expect(page).to_have_url(re.compile("points=-3;2;4&labels=101"))
    held.pop().abort()
    expect(page.locator("#status")).to_contain_text("could not be loaded")
    page.unroute("**/core-*")
    page.click("#retry")
    expect(verdict(page, "labelling")).to_contain_text("No concept gives + − +")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_from_the_disk_it_says_how_to_serve_it(fresh, sites):
    page = fresh()
    page.goto((sites / "playground/index.html").as_uri())
    expect(page.locator("main")).to_contain_text("http.server", use_inner_text=True)
