"""The public routes. Each reads its request, and hands it to the service. A function's name is its operation id."""

from healthweb.api.routes import campaigns, commands, exports, portraits, rosters, server

# Exports come before campaigns, so that /campaigns/restore is matched before /campaigns/{code}.
ROUTERS = (server.router, exports.router, campaigns.router, commands.router, portraits.router, rosters.router)
