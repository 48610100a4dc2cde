"""What presenters are given, for a `Table`."""

from healthweb.campaign.access import GM
from healthweb.store.saved import Saved
from healthweb.ui.views.snapshot import Snapshot
from healthweb.ui.views.view import View


def snapshot_of(table, previous=None):
    revision = previous.saved.revision + 1 if previous else 1
    return Snapshot(Saved("CODE", revision, table.campaign, {}, None, dict(table.entries)), previous)


def entries_about(saved, character, most):
    return [entry for entry in saved.recent.values() if character in entry.subjects][-most:]


def view_in(snapshot, viewer):
    if viewer.character:
        snapshot.load_own_log(viewer.character, entries_about)
    return View(snapshot, viewer)


def view_of(table, viewer=GM):
    return view_in(snapshot_of(table), viewer)
