"""The one door to a campaign, for pages, the API and the clock alike: authorise, lock, apply, commit, then notify."""
