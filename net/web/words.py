"""All that the page may have to say with no link, in one file for each language."""

from pathlib import Path

import msgspec

from game.present import primer
from game.present.board import Board
from game.present.link import LINK_WORDS
from game.rules import Colour
from game.rules.cells import SIDES
from game.rules.clock import DAY_CHOICES, TimeControl
from game.rules.start import Start
from game.words.chat import SET_PHRASES
from game.words.i18n import _, speaking
from game.words.phrases import REFUSALS, colour_name
from game.words.terms import clock_text, size_text
from net.protocol.messages import terms_fields
from net.protocol.problems import PROBLEMS

_CLOCKS = (None, *map(TimeControl.parse, ("5+3", "10+5", "20+10")))


def page_words(language: str, catalogue: Path, **more: object) -> bytes:
    """`catalogue` translates the page's own text. English has none."""
    controls = (*_CLOCKS, *map(TimeControl.from_days, DAY_CHOICES))
    with speaking(language):
        words = {
            "catalogue": msgspec.Raw(catalogue.read_bytes() if catalogue.exists() else b"{}"),
            "rules": primer.brief_rules(),
            "signs": primer.signs_of_play() + primer.signs_of_ground(),
            "phrases": [(each.text, _(each.words), each.mood) for each in SET_PHRASES.values()],
            "colours": {colour: colour_name(colour) for colour in Colour},
            "refusals": {why.name.lower(): _(text) for why, text in REFUSALS.items()}
            | {"not_your_turn": _("It is not your turn.")},
            "link": {key: _(text) for key, text in LINK_WORDS.items()},
            "problems": {code: _(text) for code, text in PROBLEMS.items()},
            "sizes": [(size_text(side), {"side": side}) for side in reversed(SIDES)],
            "clocks": [(clock_text(each), terms_fields(Start(), each)) for each in controls],
        }
        return msgspec.json.encode(words | more, enc_hook=Board.as_data)
