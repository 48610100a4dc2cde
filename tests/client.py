"""A campaign on a running server, through its API."""

import httpx


class Campaign:
    def __init__(self, server, system="mage", name="Test", **house_rules):
        self.server = server
        self.http = httpx.Client(base_url=f"{server.url}/api", trust_env=False, timeout=60)
        made = self.http.post("/campaigns", json={"name": name, "system": system, "house_rules": house_rules})
        assert made.status_code == 201, made.text
        self.code, self.key = made.json()["code"], made.json()["gm_key"]

    def call(self, method, path="", key=..., **options):
        """As the game master, unless another `key` is given; None is the table."""
        key = self.key if key is ... else key
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return self.http.request(method, f"/campaigns/{self.code}{path}", headers=headers, **options)

    def send(self, action, /, key=..., **fields):
        return self.call("POST", "/commands", key, json={"action": action, **fields})

    def do(self, action, /, key=..., **fields):
        answer = self.send(action, key, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def add(self, name, **fields):
        """Returns the character's id."""
        return self.do("add_character", name=name, **fields)["result"]["characters"][0]

    def hit(self, character, amount=1, kind="lethal", **fields):
        return self.do("damage", character=character, kind=kind, amount=amount, **fields)

    def seat(self, character):
        answer = self.call("POST", "/seats", json={"character": character})
        assert answer.status_code == 201, answer.text
        return answer.json()["seat_key"]

    def view(self, key=...):
        answer = self.call("GET", "", key)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def character(self, name, key=...):
        return next(one for one in self.view(key)["characters"] if name in (one["name"], one["id"]))

    def facts(self, name):
        return self.character(name)["facts"]

    def url(self, page, key=None):
        key = self.key if page in ("gm", "cards") and key is None else key
        return f"{self.server.url}/{page}/{self.code}" + (f"#key={key}" if key else "")
