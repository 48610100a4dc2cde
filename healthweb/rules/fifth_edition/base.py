"""What all of this game's actions share."""

from healthweb.engine.errors import Refused
from healthweb.engine.favours import Giver, Requestable
from healthweb.rules.fifth_edition.clock import look_after
from healthweb.rules.fifth_edition.sheet import CreaturePlay


class CreatureAction(Requestable):
    @classmethod
    def can_give(cls, giver: Giver) -> bool:
        return giver.facts["status"] == "active"

    def apply(self, play: CreaturePlay) -> None:
        self.resolve(play)
        look_after(play)

    def resolve(self, play: CreaturePlay) -> None:
        raise NotImplementedError

    def require_offered(self, play: CreaturePlay) -> None:
        if not self.offered(play):
            raise Refused(self.why_not(play))
