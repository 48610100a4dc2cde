"""Wounds, healing and death at a role-playing table."""
