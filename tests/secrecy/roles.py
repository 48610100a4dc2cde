"""A campaign on a running server, with a key of every kind."""

from functools import cached_property

from tests.browser import camera
from tests.client import Campaign
from tests.socket_page import SocketPage

ROLES = ("no key", "wrong key", "invitation", "request", "other seat", "own seat", "gm")


class Game(Campaign):
    """ "Own" is whom requests are about: the invitation and the pending request are for that seat too."""

    def __init__(self, server, system="mage", master="gm"):
        """With "staff" for `master`, a member of staff takes the game master's place among the roles."""
        super().__init__(server, system)
        self.master = master
        self.ids = {name: self.add(name) for name in ("Own", "Other", "Free")}

    def page(self, page, key=None):
        return SocketPage(self.server, f"/{page}/{self.code}").join(page, self.code, key)

    def hire(self, name):
        return self.call("POST", "/staff", json={"name": name}).json()

    def revision(self):
        return self.view(None)["revision"]

    @cached_property
    def keys(self):
        """By role."""
        seats = {"other seat": self.seat("Other"), "own seat": self.seat("Own")}
        with self.page("gm", self.key) as console, self.page("play") as phone:
            card = next(one for one in console.call("Printing.make_cards").store["invitations"] if one["name"] == "Own")
            request = phone.call("Lobby.take", character="Own").key
        invitation = camera.read(card["qr"]).partition("#key=")[2]
        stranger = Campaign(self.server).key
        return {
            "no key": None,
            "wrong key": stranger,
            "invitation": invitation,
            "request": request,
            **seats,
            "gm": self.key if self.master == "gm" else self.hire("Noor")["staff_key"],
        }
