"""The set phrases and faces of every chat, which each reader sees in their own language."""

from dataclasses import dataclass

from game.words.i18n import N_, _
from game.words.mood import Mood


@dataclass(frozen=True)
class SetPhrase:
    text: str  # as it travels
    words: str  # to be translated; for a face, its name
    mood: Mood | None = None  # of the mushroom that is drawn for a face


GOOD_GAME = N_("Good game!")
_SENTENCES = (
    N_("Hello!"),
    N_("Good luck!"),
    N_("Nice move!"),
    N_("Oops!"),
    N_("One moment"),
    GOOD_GAME,
    N_("Thanks!"),
    N_("Goodbye!"),
)
SENTENCES = tuple(SetPhrase(text, text) for text in _SENTENCES)
FACES = (
    SetPhrase("🙂", N_("Smiling"), Mood.CALM),
    SetPhrase("😄", N_("Laughing"), Mood.GLOATING),
    SetPhrase("🤔", N_("Thinking"), Mood.THINKING),
    SetPhrase("😢", N_("Sad"), Mood.WILTING),
)
SET_PHRASES = {phrase.text: phrase for phrase in (*SENTENCES, *FACES)}


def line_text(text: str) -> str:
    """What was typed stays as it is."""
    return _(SET_PHRASES[text].words) if text in SET_PHRASES else text
