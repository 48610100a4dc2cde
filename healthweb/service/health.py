"""Whether this server can serve a campaign, for a proxy or a monitor to ask."""

import asyncio

from sqlalchemy import Engine

from healthweb.engine.errors import Unavailable
from healthweb.service.campaign_service import CampaignService
from healthweb.store.database import transaction

ANSWER_SECONDS = 2


async def check_database(service: CampaignService) -> None:
    try:
        await asyncio.wait_for(asyncio.to_thread(_ping, service.engine), ANSWER_SECONDS)
    except TimeoutError:
        raise Unavailable("The server's database is not answering.") from None


def _ping(engine: Engine) -> None:
    with transaction(engine) as connection:
        connection.exec_driver_sql("SELECT 1")
