"""The ends of scenes and stories, and downtime. None of them moves the clock."""

from healthweb.campaign.commands.base import Command
from healthweb.campaign.draft import Draft
from healthweb.engine import conditions
from healthweb.engine.ruleset import Event


class EndScene(Command):
    """Clear the conditions that last for a scene."""

    action = "end_scene"

    def apply(self, draft: Draft) -> None:
        draft.say("The scene ends.")
        for character in draft.before.present:
            conditions.end_scene(draft.play(character.id))
        _to_everyone(draft, "scene_ends")


class Downtime(Command):
    """A downtime scene, for the games that heal by scenes. The clock does not move."""

    action = "downtime"

    def apply(self, draft: Draft) -> None:
        draft.say("A downtime scene.")
        _to_everyone(draft, "downtime")


class EndStory(Command):
    """End the story, or the Episode."""

    action = "end_story"

    def apply(self, draft: Draft) -> None:
        draft.say("The story ends.")
        _to_everyone(draft, "story_ends")


def _to_everyone(draft: Draft, event: Event) -> None:
    for character in draft.before.present:
        if event in character.rules.events:
            with draft.part_about(character.id):
                draft.happen(event, character.id)
