"""Answering what a rule left to the game master."""

from healthweb.campaign.commands.base import Command
from healthweb.campaign.commands.scars import give_scar
from healthweb.campaign.draft import Draft
from healthweb.engine.direction import isolated
from healthweb.engine.errors import Invalid, NotFound
from healthweb.engine.fields import ask
from healthweb.engine.lines import mention
from healthweb.engine.values import NOTES_LENGTH, Sentence
from healthweb.engine.words import count


class AnswerPrompt(Command):
    """Answer a rule's question, or wave it off. An answer goes into the notes, and may be a lasting mark too."""

    action = "answer_prompt"

    prompt: str = ask("Prompt", help="Its id, from the game master's view.")
    text: Sentence | None = ask("The answer", None, help="Leave it out to wave the prompt off.")

    def apply(self, draft: Draft) -> None:
        prompt = draft.before.prompts.get(self.prompt)
        if prompt is None or draft.character(prompt.character).removed:
            raise NotFound("That question is no longer open.")
        character = draft.character(prompt.character)
        draft.prompts[self.prompt] = None
        if self.text is None:
            draft.say(
                f"Waved off, with nothing written in {mention(character.id)}'s notes: “{prompt.heading}”.",
                "gm",
                character.id,
            )
            return
        notes = f"{character.notes}\n{prompt.heading}: {self.text}".strip()
        if len(notes) > NOTES_LENGTH:
            raise Invalid(f"Notes hold {count(NOTES_LENGTH, 'character')} at most. Shorten them first.", "text")
        draft.put(character.but(notes=notes))
        if character.rules.leaves_mark(prompt.heading):
            give_scar(draft, character.id, self.text, prompt.clock or draft.clock, prompt.source)
        draft.say(
            f"Written in {mention(character.id)}'s notes: “{prompt.heading}: {isolated(self.text)}”",
            "owner",
            character.id,
        )
