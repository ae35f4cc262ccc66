"""Make the README's animation from the running app: `python -m docs.animation`."""

import io
from pathlib import Path

from PIL import Image

from tests.browser.player import Player
from tests.browser.support import guarded_page, running_browser, running_server

MOMENTS_MS = 90, 110, 110, 400  # after a split, the waits between pictures
FLIGHT_MS, STEP_MS, END_MS = 110, 650, 4000

with running_server() as server, running_browser() as browser, guarded_page(browser) as page:
    player = Player.open(page, f"{server.url}/?data=heart&detail=3").loaded()
    page.clock.install()

    def picture() -> Image.Image:
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(96, dither=Image.Dither.NONE)

    pictures, durations = [picture()], [2 * STEP_MS]
    while player.step < player.steps:
        page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
        player.press("ArrowRight")
        page.clock.run_for(40)
        is_split = player.sentence.inner_text().startswith("Split")
        for wait in MOMENTS_MS if is_split else MOMENTS_MS[-1:]:
            page.clock.run_for(wait)
            pictures.append(picture())
            durations.append(FLIGHT_MS)
        durations[-1] = STEP_MS
        page.clock.resume()
    player.settled()
    pictures[-1], durations[-1] = picture(), END_MS

pictures[0].save(
    Path(__file__).with_name("grow.gif"),
    save_all=True,
    append_images=pictures[1:],
    duration=durations,
    loop=0,
)
