"""The public routes. Each reads its request, and hands it to the service. A function's name is its operation id."""

from healthweb.api.routes import campaigns, chronicle, commands, exports, portraits, rosters, server, staff

# They are tried in order: the busiest first, and /campaigns/restore before /campaigns/{code}.
ROUTERS = (
    commands.router,
    server.router,
    exports.router,
    campaigns.router,
    chronicle.router,
    portraits.router,
    rosters.router,
    staff.router,
)
