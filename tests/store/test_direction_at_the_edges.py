"""Names are isolated in sentences that no command writes: the service's own refusals, and the terminal."""

from click.testing import CliRunner

from healthweb.cli import terminal
from healthweb.store import database
from tests.hosted import Hosted, hosting

NAME = "\u202eIlse"


def test_a_taken_seat_and_the_list_of_campaigns_isolate_their_names(settings):
    settings.data.mkdir(exist_ok=True)
    engine = database.open_database(settings)
    with hosting(engine) as http:
        game = Hosted.new(http, NAME, name=NAME)
        game.seat(NAME)
        taken = game.call("POST", "/seats", None, json={"character": NAME})
    engine.dispose()
    assert f"plays \u2068{NAME}\u2069. " in taken.json()["message"]
    assert f"\u2068{NAME}\u2069  (1 entry)" in CliRunner().invoke(terminal.list_campaigns, obj=settings).output
