"""Roster files: one reader a format, and the spreadsheets that we write. Only here may code name a game."""
