"""A visitor who acts at random, and knows what each action should leave on screen."""

import json
import random
import re
import time
from dataclasses import dataclass, replace
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from cartapp.features.forest.plan import METHODS
from cartapp.features.forest.view import plan_of
from cartapp.features.played import PLAYED
from cartapp.features.predict.view import PARTS, PREDICT
from cartapp.features.prune.page import RULES
from cartapp.player.screen import Screen
from cartapp.session import links
from cartapp.session.intake.attempt import Attempt
from cartapp.session.pruning import leaves_chosen
from cartapp.session.snapshot import OPEN_PART_OPTIONS
from cartapp.session.view import HOME, View, position_in
from cartapp.session.workspace import OwnFile, OwnTable

from ..app.frames import text_of
from .player import PATIENCE_MS

EXAMPLES = ("iris", "price", "play-tennis", "moons")
FILES = {
    f"{name}.csv": "size,shop,outcome\n"
    + "".join(
        f"{n * 7 % 23},{'abc'[n % 3]},{'yes' if n * 7 % 23 > cut + n % 5 else 'no'}\n" for n in range(40)
    )
    for name, cut in (("north", 6), ("south", 12))
}
KEYS = ("ArrowRight", "PageDown", "PageDown", "PageUp", "End", "Home", "d")
PAGE_FOR = {"part": "predict", "hold_out": "predict", "method": "forest", "size": "prune"}
LOOK = """() => {
    const find = (selector) => document.querySelector(selector);
    const label = (key) => find(`.st-key-${key} button`)?.querySelector("p").textContent ?? "";
    const player = find("[data-testid=player]");
    const isBusy = !find("[data-test-script-state=notRunning]") || !find("[class*=st-key-here-]")
        || find("[data-stale=true], [data-intro], [data-testid=stProgress], [data-settled=false]");
    return isBusy ? null : {
        address: location.href,
        page: find("[class*=st-key-here-]").className.match(/st-key-here-(\\w+)/)[1].toLowerCase(),
        data: label("data-menu"),
        settings: label("settings-menu"),
        can_undo: Boolean(find(".st-key-undo-last button:enabled")),
        can_redo: Boolean(find(".st-key-redo")),
        player: { ...player?.dataset, sentence: player?.querySelector(".cs-sentence")?.textContent },
    };
}"""


@dataclass(frozen=True)
class Sight:
    """What the visitor sees once the page is at rest."""

    address: str
    page: str
    data: str
    settings: str
    can_undo: bool
    can_redo: bool
    player: dict

    @property
    def query(self):
        return {name: texts[-1] for name, texts in parse_qs(urlsplit(self.address).query).items()}

    @property
    def path(self):
        return urlsplit(self.address).path.strip("/")

    @property
    def table(self):
        return self.data.strip().partition(":")[0]

    @property
    def work(self):
        """What Undo brings back."""
        return self.data, {name: text for name, text in self.query.items() if name not in OPEN_PART_OPTIONS}

    @property
    def has_steps(self):
        return self.page in PLAYED and (self.page, self.query.get("part")) != ("predict", "file")

    @property
    def place(self):
        """What Back brings back. A method stays `beside` another only if it had time to finish."""
        return self.path, {name: text for name, text in self.query.items() if name != "beside"}


def check_agreement(sight):
    """The address alone, read here without the server, must give the header and the picture."""
    assert sight.path == sight.page.replace(HOME, "")
    name = sight.table
    tables = {"own": Attempt.reading(OwnFile(name, FILES[name].encode())).choices} if name in FILES else {}
    choices, notices = links.from_query(parse_qs(urlsplit(sight.address).query), tables)
    assert (choices.title, notices) == (name, [])
    if sight.page != "forest":
        depth = re.search(r"depth ≤ (\d+)", sight.settings)
        assert (depth and int(depth[1])) == choices.settings.max_depth
    if sight.has_steps:
        view = View.read(PLAYED[sight.page], choices, sight.query, [])
        story, player = view.story(), sight.player
        assert player.get("steps") == str(len(story))
        step, detail = position_in(sight.query, story, [])
        step = _start(view, sight.query) if step is None else step
        detail = story.first_detail if detail is None else detail
        assert (player.get("step"), player.get("detail")) == (str(step + 1), str(detail + 1))
        if sight.page == "forest":
            plan_of(view).grown(plan_of(view).trees)
        story.work_on(step, PATIENCE_MS / 1000)
        screen = Screen.from_script(json.loads(player["screen"]))
        assert player["sentence"] == text_of(story.on_screen(step, detail, screen)["sentence"])


def _start(view, query):
    """The step that an address without one stands for."""
    story = view.story()
    if view.page.slug == "prune":
        leaves = leaves_chosen(View.read(PREDICT, view.choices, query, []), story.errors.validation)
        return story.step_of(story.path.with_at_most(leaves).position)
    is_own = isinstance(view.choices.source, OwnTable)
    return len(story) - 1 if view.page.slug == HOME and is_own else story.first_step


class Monkey:
    """An action that the screen does not allow returns None. Any other returns a test of what follows."""

    def __init__(self, page, url, seed):
        self.page, self.random, self.done = page, random.Random(seed), []
        self.past, self.undone, self.now = [], [], None
        page.set_default_timeout(PATIENCE_MS)
        page.goto(url)
        self.now = self._rest(lambda _: True)

    def play(self, actions):
        """Do them all in a random order. One that the screen does not allow waits for a later screen."""
        waiting = self.random.sample(actions, len(actions))
        while waiting:
            if name := next(filter(self._do, waiting), None):
                waiting.remove(name)
            elif waiting[0] in ("undo", "redo"):
                self._do("undo" if self.past else "example")
            else:
                self._do("visit", PAGE_FOR.get(waiting[0], HOME))

    def _do(self, name, *arguments):
        self.done.append(name)
        before, is_done = self.now, getattr(self, name)(*arguments)
        if not is_done:
            self.done.pop()
            return False
        if self._rest(is_done).work != before.work and name not in ("undo", "redo"):
            self.past, self.undone = [*self.past, before.work], []
        self.now = self._rest(
            lambda now: (now.can_undo, now.can_redo) == (bool(self.past), bool(self.undone))
        )
        return True

    def _rest(self, is_done):
        """Wait for a state that `is_done` accepts, and in which everything agrees."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while True:
            sight = Sight(**self.page.wait_for_function(LOOK).json_value())
            try:
                assert is_done(sight)
                check_agreement(sight)
            except AssertionError as error:
                if time.monotonic() > deadline:
                    error.add_note(f"After {self.done}\n{self.now}\nbecame\n{sight}")
                    raise
                self.page.evaluate("new Promise(requestAnimationFrame)")
            else:
                return sight

    def _other(self, options, present):
        return self.random.choice([each for each in options if each != present])

    def _click(self, target):
        """Half of the clicks come just after a key, while the player has yet to report its step."""
        if self.random.random() < 0.5 and self.now.has_steps:
            self.page.get_by_test_id("player").press("PageDown")
            self.done[-1] += " after a key"
        target.click()

    def _in_menu(self, key):
        self.page.locator(f".st-key-{key} button").first.click()
        return self.page.get_by_test_id("stPopoverBody")

    def _closing_menu(self, is_done):
        self._rest(is_done)
        self.page.get_by_text("CART Stepper", exact=True).click()
        expect(self.page.get_by_test_id("stPopoverBody")).to_have_count(0, timeout=PATIENCE_MS)
        return is_done

    def step(self):
        if not self.now.has_steps:
            return None
        for key in self.random.choices(KEYS, k=3):
            self.page.get_by_test_id("player").press(key)
        return lambda now: (now.page, now.work) == (self.now.page, self.now.work)

    def visit(self, page=None):
        page = page or self._other([*PLAYED, *PLAYED, "practice", "data"], self.now.page)
        self._click(self.page.get_by_role("link", name=page.title(), exact=True))
        return lambda now: (now.page, now.work) == (page, self.now.work)

    def part(self):
        if self.now.page != "predict":
            return None
        part = self._other(PARTS, self.now.query.get("part", "row"))
        self._click(self.page.get_by_role("radio", name=PARTS[part]))
        return lambda now: (now.query.get("part", "row"), now.work) == (part, self.now.work)

    def depth(self):
        if self.now.page == "forest":
            return None
        present = re.search(r"depth ≤ (\d+)|$", self.now.settings)[1]
        depth = self._other("1234", present)
        box = self._in_menu("settings-menu").get_by_role("spinbutton", name="Maximum depth")
        box.fill(depth)
        box.press("Enter")
        return self._closing_menu(lambda now: f"depth ≤ {depth}" in now.settings)

    def example(self):
        name = self._other(EXAMPLES, self.now.query["data"])
        self._in_menu("data-menu").get_by_role("combobox", name="Dataset").fill(f"({name})")
        self.page.get_by_role("option", name=f"({name})").click()
        return self._closing_menu(lambda now: now.query["data"] == name)

    def upload(self):
        name = self._other(FILES, self.now.table)
        file = {"name": name, "mimeType": "text/csv", "buffer": FILES[name].encode()}
        self._in_menu("data-menu").locator("input[type=file]").set_input_files(file)
        return self._closing_menu(lambda now: now.table == name)

    def hold_out(self):
        if self.now.page != "predict":
            return None
        held = self.now.query.get("holdout")
        self._in_menu("holdout-menu").get_by_role("slider").press("Home" if held else "ArrowRight")
        return self._closing_menu(lambda now: now.query.get("holdout") != held)

    def method(self):
        if self.now.page != "forest":
            return None
        method = self._other(("bagging", "forest"), self.now.query.get("method", "bagging"))
        self._click(self.page.get_by_role("button", name=METHODS[method], exact=True))
        return lambda now: now.query.get("method", "bagging") == method

    def size(self):
        if self.now.page != "prune":
            return None
        rule = self._other(RULES, {"minimum": "Minimum", "1se": "1-SE"}.get(self.now.query.get("prune")))
        self._click(self.page.locator(f".st-key-use-{rule} button"))
        return lambda now: now.query.get("prune") == RULES[rule]

    def undo(self):
        return self._move("↶ Undo", self.past, self.undone)

    def redo(self):
        return self._move("↷ Redo", self.undone, self.past)

    def _move(self, label, source, destination):
        if not source:
            return None
        work = source.pop()
        destination.append(self.now.work)
        self._click(self.page.get_by_role("button", name=label))
        return lambda now: (now.page, now.work) == (self.now.page, work)

    def back(self):
        address = self.page.evaluate("navigation.entries()[navigation.currentEntry.index - 1]?.url")
        if not address:
            return None
        self.page.evaluate("history.back()")
        self.page.wait_for_url(address, wait_until="commit")
        there = replace(self.now, address=address)
        return lambda now: now.place == there.place

    def reload(self):
        self.page.reload()
        before = self.now.place, self.now.data, self.now.settings
        return lambda now: (now.place, now.data, now.settings) == before
