"""The only way to a campaign, for pages, the API and the clock: authorise, lock, apply, commit, then notify."""
