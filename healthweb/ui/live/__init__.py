"""Keeping open pages current."""
