"""Going off stage, and coming back on."""

from healthweb.campaign.draft import Draft
from healthweb.campaign.turns import take_out
from healthweb.engine.lines import mention


def set_off_stage(draft: Draft, character: str, off_stage: bool) -> None:
    before = draft.character(character)
    draft.used.add(character)
    if before.off_stage == off_stage:
        return
    draft.say(f"{mention(character)} {'goes off' if off_stage else 'comes on'} stage.", "gm", character)
    said = len(draft.lines)
    draft.put_sheet(character, before.sheet.but(off_stage=off_stage))
    if before.rules.tends_off_stage:
        before.rules.settle(draft.play(character), before.sheet)
    draft.lines[said:] = [line.but(audience="gm") for line in draft.lines[said:]]
    if off_stage:
        take_out(draft, [character])
