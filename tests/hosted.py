"""The API in this process, on a database that the test holds. It starts at once, where a real server takes seconds."""

import contextlib
import io

import httpx
from anyio.from_thread import start_blocking_portal
from PIL import Image

from healthweb.api.application import make_api
from healthweb.service.campaign_service import CampaignService
from tests.client import Campaign


class Client(httpx.Client):
    """Calls the API on its own event loop, which `portal` reaches, as if from `address`."""

    def __init__(self, service, portal, address="127.0.0.1"):
        self.service, self.portal = service, portal
        api = httpx.ASGITransport(make_api(service), client=(address, 1))

        async def answer(request):
            response = await api.handle_async_request(request)
            return httpx.Response(response.status_code, headers=response.headers, content=await response.aread())

        transport = httpx.MockTransport(lambda request: portal.call(answer, request))
        super().__init__(base_url="http://hosted/api", transport=transport, trust_env=False)


@contextlib.contextmanager
def hosting(engine, *, rate_limits=False):
    """A client of a new server, which knows nothing but the database."""
    with start_blocking_portal() as portal, Client(CampaignService(engine, rate_limits=rate_limits), portal) as http:
        yield http


class Hosted(Campaign):
    """A campaign that already exists, through any client."""

    def __init__(self, http, code, gm_key):
        self.http, self.code, self.key = http, code, gm_key

    @classmethod
    def made(cls, answer, http):
        assert answer.status_code == 201, answer.text
        return cls(http, **answer.json())

    @classmethod
    def new(cls, http, *cast, system="mage", name="Test"):
        game = cls.made(http.post("/campaigns", json={"name": name, "system": system}), http)
        for character in cast:
            game.add(character)
        return game

    @classmethod
    def restored(cls, http, export):
        return cls.made(http.post("/campaigns/restore", content=export), http)

    def through(self, http):
        return Hosted(http, self.code, self.key)

    def export(self):
        answer = self.call("GET", "/export")
        assert answer.status_code == 200, answer.text
        return answer.content

    def paint(self, character, colour="red"):
        """Returns the portrait's id."""
        answer = self.call("PUT", f"/characters/{character}/portrait", content=picture(colour))
        assert answer.status_code == 200, answer.text
        return self.character(character)["portrait"]

    def whole_log(self, key=...):
        log = self.view(key)["log"]
        while log and (page := self.call("GET", "/log", key, params={"before": log[0]["id"]}).json()["log"]):
            log = page + log
        return log


def picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "PNG")
    return file.getvalue()


def refusal(answer):
    assert answer.json().get("message"), answer.text
    return answer.status_code, answer.json()["error"]
