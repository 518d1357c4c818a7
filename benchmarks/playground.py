"""The playground, from a click to the drawn answer: python benchmarks/playground.py [SITE]

SITE is a folder from website/build. Without it, only `knight play` is measured.
"""

import gzip
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from harness import duration, report

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsers import launched, served

import knight

# The clock starts when the browser gets the click. It stops after the frame that shows the answer.
RECORD_CLICKS = """() => {
    window.times = [];
    addEventListener("pointerup", ({ timeStamp }) => {
        new MutationObserver((_, observer) => {
            if (document.querySelector("main").ariaBusy === "true") return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp)));
        }).observe(document.querySelector("main"), { attributeFilter: ["aria-busy"] });
    });
}"""  # noqa: E501

VIEWS = {
    "Solve, a new start": "",
    "Play, a move with the guide on": "view=play&guide=true",
    "Paths, a new end": "view=paths",
}


def click_times(browser, address):
    """Click each square of 8x8 once, so that no answer is one that the page remembers."""
    page = browser.new_page()
    page.goto(address)
    page.wait_for_selector("main[aria-busy=false]")
    page.evaluate(RECORD_CLICKS)
    box = page.evaluate("document.querySelector('#ground rect').getBoundingClientRect().toJSON()")
    side = box["width"] / 8
    for count, (row, col) in enumerate(knight.solve_tour(8, "e4"), 1):
        page.mouse.click(box["x"] + (col + 0.5) * side, box["y"] + (row + 0.5) * side)
        page.wait_for_function(f"times.length === {count}")
    times = sorted(milliseconds / 1000 for milliseconds in page.evaluate("times"))
    page.close()
    return times


def report_clicks(browser, url, how, target):
    for view, link in VIEWS.items():
        times = click_times(browser, f"{url}#{link}")
        nearly_all = times[len(times) * 95 // 100]
        figure = f"median {duration(median(times))}, 95% within {duration(nearly_all)}"
        report(f"{view}, {how}", f"{figure} (target {duration(target)})", nearly_all < target)


def report_first_load(browser, url, site):
    page, files = browser.new_page(), set()
    page.context.on("request", lambda request: files.add(request.url))
    started = perf_counter()
    page.goto(url)
    page.wait_for_selector("#verdict[data-tone=good]")
    seconds = perf_counter() - started
    page.close()
    names = [file.removeprefix(url) or "index.html" for file in files if file.startswith(url)]
    assert any(name.endswith(".wasm") for name in names), "the worker's requests were not seen"
    size = sum(len(gzip.compress(Path(site, name).read_bytes(), 6)) for name in names)
    figure = f"{size / 1e6:.2f} MB gzipped (target 8 MB); the first tour after {duration(seconds)}"
    report("The first load of the site", figure, size < 8e6)


if __name__ == "__main__":
    with launched() as browser:
        with served() as url:
            report_clicks(browser, url, "through knight play", 0.05)
        for site in sys.argv[1:]:
            with served(site) as url:
                report_first_load(browser, url, site)
                report_clicks(browser, url, "in WebAssembly", 0.1)
