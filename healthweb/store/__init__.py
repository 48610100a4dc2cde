"""Campaigns in a database. Nothing here decides anything about the game."""
