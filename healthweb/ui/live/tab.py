"""One open page, for as long as its socket lasts. Only its own methods change its state."""

import time
from dataclasses import replace
from typing import Any

from healthweb.campaign.access import Viewer
from healthweb.campaign.log import Entry
from healthweb.service.keys import Caller
from healthweb.store.saved import Saved
from healthweb.ui.live.session import Session, access
from healthweb.ui.models.chronicle import Chronicle
from healthweb.ui.models.log import Notice
from healthweb.ui.models.sheets import SheetForm
from healthweb.ui.page_models.base import KEPT
from healthweb.ui.tab_state import Dialog, Mode, Page, Plan, Reading, TabState, new_command_id

DOUBLE_TAP_SECONDS = 0.7
NUMBER_SECONDS = 0.8
"""Digits pressed closer together than this make one number."""
OUTSIDE = (None, "locked", "missing")
DIALOG_MODES: dict[Dialog, tuple[Mode, ...]] = {
    **dict.fromkeys(("act", "other", "call"), ("seated",)),
    **dict.fromkeys(("answer", "challenge"), ("seated", "console")),
    "create": ("lobby",),
}
"""Any other dialog is the console's."""


class Tab:
    def __init__(self, page: Page, caller: Caller, origin: str, state: TabState) -> None:
        self.page: Page = page
        self.origin = origin
        self.busy = False
        """While one of its handlers runs, and may have changed only half of what it will."""
        self._checked_at = 0
        """The revision that its key was last checked against, as it is before each answer."""
        self._own_revisions = range(0)
        """From the one before its latest unbroken run of commands, to the one that the last of them made."""
        self._caller, self._session = caller, Session(state, caller.digest)
        self._applied_at = 0.0
        """When the form was last applied, if it has not been touched since."""
        self._digits_field, self._digit_at = "", 0.0

    @property
    def session(self) -> Session:
        return self._session

    @property
    def state(self) -> TabState:
        return self._session.state

    @property
    def caller(self) -> Caller:
        return self._caller

    @property
    def mode(self) -> Mode | None:
        return self._session.mode

    @property
    def viewer(self) -> Viewer:
        return self._session.viewer

    def _set(self, **changes: Any) -> None:
        self._session = Session(**vars(self._session) | changes)

    def _choose(self, **changes: object) -> None:
        self._set(state=self.state.changed(**changes))

    # Its key

    def use_key(self, key: str | None) -> None:
        self._caller = replace(self._caller, key=key)
        self._set(key_digest=self._caller.digest)

    def check_access(self, saved: Saved | None) -> None:
        """Take up the mode that its key now entitles it to, and close a sheet whose character has gone."""
        mode, viewer = access(self.page, self._session.key_digest, saved)
        self._checked_at = saved.revision if saved else 0
        if (mode, viewer) != (self.mode, self.viewer):
            if self.mode not in OUTSIDE:
                self.close_dialog()
                self._choose(search="", library_search="")
            if (self.mode, mode) == ("waiting", "lobby") and self._caller.key:
                self.use_key(None)
                self.tell("This phone was not let in. Speak to the game master, then tap your name again.", bad=True)
            self._set(mode=mode, viewer=viewer, chronicle=None)
        if saved and self.state.dialog == "edit" and set(saved.campaign.names.values()).isdisjoint(self.state.selected):
            self._show("")

    # Answers to its requests

    def tell(self, text: str, *, bad: bool = False) -> None:
        notice = self._session.notice
        self._set(notice=Notice(text, notice.serial + 1 if notice else 1, bad))

    def acknowledge(self) -> None:
        self.busy = False
        self._set(state=self.state.but(heard=self.state.heard + 1))

    def answered(self, revision: int) -> Session | None:
        """Its session now, unless a handler is half way through it, or it may rest on a later revision."""
        session = self._session
        return None if self.busy or self._checked_at > revision or session is not self._session else session

    def made_all_between(self, earlier: int, later: int) -> bool:
        """Whether its own commands, and nobody else's, led from one revision to the other."""
        return earlier == later or (earlier in self._own_revisions and later in self._own_revisions)

    def command_done(self, revision: int = 0) -> None:
        start = self._own_revisions.start if revision - 1 in self._own_revisions else revision - 1
        self._own_revisions = range(start, revision + 1)
        self._set(state=self.state.but(command_id=new_command_id()))
        if self._session.notice and self._session.notice.bad:
            self.tell("")

    def command_done_unheard(self) -> None:
        self.command_done()
        self._show("")
        self.tell("That went through before the connection dropped.")

    # Preparing

    def show_section(self, section: str) -> None:
        self._choose(section=section)
        self._set(chronicle=None)

    def search_library(self, text: str) -> None:
        self._choose(library_search=text, whole_library=False)

    def list_whole_library(self) -> None:
        self._choose(whole_library=True)

    def open_foe(self, sheet: SheetForm, editing: str = "", *, copying: bool = False) -> None:
        self.open_dialog("foe", sheet=sheet)
        self._choose(editing=editing, copying=copying)

    def open_encounter(self, editing: str, plan: Plan) -> None:
        self.open_dialog("encounter")
        self._choose(editing=editing, plan=plan, plan_opened=plan)

    def set_plan(self, plan: Plan, *, typed: bool = False) -> None:
        checked = Plan(foes=plan.foes, characters=plan.characters)
        self._choose(plan=checked, serial=self.state.serial + (not typed))

    def add_blank_attack(self) -> None:
        self._choose(blank_attacks=self.state.blank_attacks + 1)

    # The chronicle

    def read(self, **choices: object) -> None:
        self._choose(reading=Reading.model_validate(vars(self.state.reading or Reading()) | choices))

    def show_chronicle(self, chronicle: Chronicle, read_for: Viewer) -> None:
        if read_for == self.viewer:
            self._set(chronicle=chronicle)

    def mark_chronicle_stale(self) -> None:
        """The page then asks for it when it is ready to, so that quick typing does not queue a search a letter."""
        if shown := self._session.chronicle:
            self._set(chronicle=replace(shown, stamp=""))

    def offer_chapter(self, number: int) -> None:
        self._choose(chapter_offer=number)

    # The roster

    def select(self, *characters: str, answers: dict[str, str] | None = None) -> None:
        """`answers` are those that stay, so that one hit can be tried on several in turn.

        An action that has just been applied does not, or the next quick hit would heal, or kill outright.
        """
        done, answers = self._applied_at and characters != self.state.selected, answers or {}
        serial = self.state.serial + (answers != self.state.answers)
        self._choose(selected=characters, action="" if done else self.state.action, answers=answers, serial=serial)
        self._applied_at = 0
        self.aim_digits("")

    def select_new(self, character: str) -> None:
        self._choose(action="", several=False)
        self.select(character)

    def pick_several(self, several: bool) -> None:
        self._choose(several=several)

    def search(self, text: str) -> None:
        self._choose(search=text)

    def toggle_filter(self, heading: str) -> None:
        self._choose(filter="" if heading == self.state.filter else heading)

    # The form

    def choose_action(self, action: str) -> None:
        self._show("" if self.viewer.is_gm else "act", action=action)
        self._applied_at = 0
        self.aim_digits("")
        if not self.viewer.is_gm:
            self.tell("")  # or the dialog would show the last notice again, over its Apply button

    def answer(self, name: str, value: str, *, typed: bool = False) -> None:
        self._choose(answers=self.state.answers | {name: value}, serial=self.state.serial + (not typed))
        self._applied_at = 0

    @property
    def digits_field(self) -> str:
        """The field that digit keys go to."""
        return self._digits_field

    def aim_digits(self, name: str) -> None:
        self._digits_field, self._digit_at = name, 0

    def press_digit(self, name: str, digit: str) -> None:
        begun = self.state.answers.get(name, "") if time.monotonic() - self._digit_at < NUMBER_SECONDS else ""
        self.answer(name, (begun if begun.isdecimal() else "") + digit)
        self._digits_field, self._digit_at = name, time.monotonic()

    @property
    def just_applied(self) -> bool:
        return time.monotonic() - self._applied_at < DOUBLE_TAP_SECONDS

    def form_applied(self, remember: dict[str, str]) -> None:
        self._show("", remembered=self.state.remembered | remember)
        self._applied_at = time.monotonic()
        self.aim_digits("")

    def forget_action(self) -> None:
        self._choose(action="")

    def start_over(self) -> None:
        self._show("", selected=())

    # Dialogs

    def open_dialog(self, dialog: Dialog, *, sheet: SheetForm | None = None) -> None:
        self._show(dialog)
        self._set(sheet=sheet)
        self._applied_at = 0
        self.tell("")

    def pick_other(self, character: str) -> None:
        self._choose(other=character)

    def choose_favour(self, action: str) -> None:
        self.open_dialog("other")
        self._choose(editing=action)

    def open_answer(self, request: str) -> None:
        self.open_dialog("answer")
        self._choose(editing=request)

    def remember(self, name: str, value: str) -> None:
        self._choose(remembered=self.state.remembered | {name: value})

    def close_dialog(self) -> None:
        self._show("")
        self.tell("")

    def resume_dialog(self, history: tuple[Entry, ...]) -> None:
        """After a reconnect. The page still has the sheet that it opened, and any private link."""
        if self.state.dialog == "undo" or self.mode not in DIALOG_MODES.get(self.state.dialog, ("console",)):
            self._set(state=self.state.but(dialog=""))
        elif self.state.dialog:
            self._set(sheet=KEPT, issued_key=KEPT, history=history)

    def show_history(self, entries: tuple[Entry, ...], before: int) -> None:
        self._show("history", before=before)
        self._set(history=entries)

    def show_resting(self, entries: tuple[Entry, ...]) -> None:
        self.open_dialog("undo")
        self._set(history=entries)

    def toggle_lines(self, entry: int) -> None:
        self._choose(opened=0 if entry == self.state.opened else entry)

    def show_key(self, key: str) -> None:
        self._set(issued_key=key)

    def choose_game(self, game: str, sheet: SheetForm | None = None) -> None:
        """`sheet` is for a dialog that keeps the one that it opened with."""
        self._choose(game=game)
        if sheet:
            self._set(sheet=sheet)

    def set_order(self, order: tuple[str, ...], in_play: tuple[str, ...]) -> None:
        self._choose(order=order, order_in_play=in_play)

    def _show(self, dialog: Dialog, **changes: object) -> None:
        changes |= {"editing": "", "copying": False, "plan": None, "plan_opened": None, "blank_attacks": 0}
        self._set(state=self.state.with_empty_form(dialog=dialog, **changes), sheet=None, issued_key="", history=())
