"""What every part of a `View` needs: who is looking, and whom they know of."""

from healthweb.ui.views.tracking import TrackedView


class BaseView(TrackedView):
    @property
    def is_gm(self) -> bool:
        return self._viewer.is_gm

    @property
    def own_id(self) -> str:
        """A player's own character."""
        return self._viewer.character or ""

    @property
    def names(self) -> dict[str, str]:
        """By id, in the roster's order."""
        present = self._read("cast").saved.campaign.present
        return {character.id: self._viewer.name_of(character) for character in present if self._viewer.sight(character)}

    def name_of(self, character: str) -> str | None:
        found = self._read("cast").characters.get(character)
        return self._viewer.name_of(found) if found and self._viewer.sight(found) else None
