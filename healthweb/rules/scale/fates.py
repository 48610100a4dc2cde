"""Going Down: the fate that the game master chooses, and the story that the player tells."""

from collections.abc import Mapping
from typing import Any, ClassVar

from healthweb.engine.action import About, Action, Hint
from healthweb.engine.errors import Refused
from healthweb.engine.fields import ask
from healthweb.engine.values import Sentence
from healthweb.rules.scale.sheet import BOXES, DOWN, OVERWHELMED, Fate, HeroLook, HeroPlay

EXAMPLES = {"captured": "until cleared", "dying": "until a Wound heals", "unmasked": "until cleared"}


def _tell(play: HeroPlay, story: str) -> None:
    play.update(story=story)
    play.say(f"How {play.who} went Down: “{story}”", "going-down")


class DownAs(Action):
    """Record the fate that the game master chose. It fills the track."""

    about = About("down_as", "Choose a fate", "Fate", console_only=True)
    deed: ClassVar[str] = "Put {who} Down: {fate}"

    fate: Fate = ask("Fate")
    story: Sentence | None = ask("How it happened", None, help="The player can write this later.")

    @classmethod
    def hints(cls, look: HeroLook, answers: Mapping[str, Any]) -> dict[str, Hint]:
        return {"fate": Hint(examples=EXAMPLES)}

    def apply(self, play: HeroPlay) -> None:
        before = play.sheet
        same_fall = before.down and before.fate in ("none", self.fate)
        play.update(wounds=BOXES, fate=self.fate, story=before.story if same_fall else "")
        play.withdraw(DOWN, OVERWHELMED)
        play.say(f"{play.who} is Down and {self.fate}.", "going-down")
        if self.story:
            _tell(play, self.story)
        if not before.down:
            play.say("Going Down fills all four boxes.", "going-down")
        if before.fate not in ("none", self.fate):
            play.say(f"{play.who} is no longer {before.fate}: a character has one fate at a time.", "going-down")


class TellStory(Action):
    """Write how the character went Down, for the whole table to read."""

    about = About("tell_story", "Tell the story", "Story")
    deed: ClassVar[str] = "Tell {who}'s story"

    story: Sentence = ask("How it happened")

    @classmethod
    def offered(cls, look: HeroLook) -> bool:
        return look.sheet.down

    @classmethod
    def why_not(cls, look: HeroLook) -> str:
        return f"{look.who} is not Down."

    def apply(self, play: HeroPlay) -> None:
        if not play.sheet.down and play.sheet.fate == "none":
            raise Refused(f"{play.who} is not Down, so there is no story to tell.")
        _tell(play, self.story)


class ClearFate(Action):
    """A rescue, an escape or a secret made safe again. The Wounds stay."""

    about = About("clear_fate", "Clear the fate", "Fate", console_only=True)
    deed: ClassVar[str] = "Clear {who}'s fate"

    @classmethod
    def offered(cls, look: HeroLook) -> bool:
        return look.sheet.fate != "none"

    @classmethod
    def why_not(cls, look: HeroLook) -> str:
        return f"{look.who} has no fate to clear."

    def apply(self, play: HeroPlay) -> None:
        fate = play.sheet.fate
        if fate == "none":
            play.say(f"{play.who} has no fate to clear.", "going-down")
            return
        play.update(fate="none", story="")
        play.say(f"{play.who} is no longer {fate}{', but is still Down' if play.sheet.down else ''}.", "going-down")
