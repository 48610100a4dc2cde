"""From a campaign, through its views, to what a page shows. No Reflex here."""
