"""What every part of a `View` needs: who is looking, and whom they know of."""

from healthweb.ui.views.tracking import TrackedView


class BaseView(TrackedView):
    @property
    def is_gm(self) -> bool:
        return self._viewer.is_gm

    @property
    def is_owner(self) -> bool:
        """The game master, and not one of their staff. A room's view is the game master's, whoever is in the room."""
        return self._viewer.is_owner

    @property
    def is_private(self) -> bool:
        return self._read("cast").settings.privacy == "private"

    @property
    def is_kept_apart(self) -> bool:
        """Whether the viewer may know of others only by name."""
        return self.is_private and not self.is_gm

    @property
    def own_id(self) -> str:
        """A player's own character."""
        return self._viewer.character or ""

    @property
    def names(self) -> dict[str, str]:
        """By id, in the roster's order."""
        present = self._read("cast").saved.campaign.present
        return {
            character.id: self._viewer.name_of(character) for character in present if self._viewer.knows_of(character)
        }

    def name_of(self, character: str) -> str | None:
        found = self._read("cast").characters.get(character)
        return self._viewer.name_of(found) if found and self._viewer.knows_of(found) else None
