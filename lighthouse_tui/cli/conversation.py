"""`run` at a terminal: a game played line by line, which a screen reader can follow."""

import os
from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle

from lighthouse_tui.cli.streams import say
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.language.completion import complete
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.reports.sheet import character_lines, outcome_line, sheet_text
from lighthouse_tui.reports.spoken import in_words, open_lines, topic_lines, with_drops_named
from lighthouse_tui.words import match_name

_OWN_WORDS = (
    "help lists the commands, and help roll explains one. show reads out the game, or show NAME "
    "one sheet. waiting repeats what is open. quit leaves. Tab completes, and Up recalls."
)


class _CommandCompleter(Completer):
    def __init__(self, opened: OpenCampaign, own_words: list[str]) -> None:
        self._opened, self._own_words = opened, own_words

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        found = complete(self._opened.scratch(), typed)
        options = [*found.options, *(one for one in self._own_words if one.startswith(typed))]
        for option in dict.fromkeys(options):
            gap = "" if option.endswith("=") else " "
            yield Completion(option + gap, found.start - len(typed), option)


class Conversation:
    def __init__(self, opened: OpenCampaign) -> None:
        self._opened = opened
        self._answers_said: list[str] = []
        own: dict[str, Callable[[str], None]] = {
            "show": self._show,
            "waiting": self._repeat_open,
            "quit": self._leave,
            "exit": self._leave,
        }
        self._own = {o: act for o, act in own.items() if o not in commands_for(opened.rules)}

    def hold(self) -> None:
        """Read and answer lines until `quit` or the end of input."""
        # Asking where the cursor is serves only menus, and ends in a warning on some terminals.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        session = PromptSession[str](
            "> ",
            completer=_CommandCompleter(self._opened, [*self._own]),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
        )
        self._say(*sheet_text(self._opened.campaign, self._opened.rules).split("\n")[:2])
        self._say(_OWN_WORDS)
        self._say_open()
        while True:
            try:
                for line in map(str.strip, session.prompt().splitlines()):  # a paste has several
                    if line and not line.startswith("#"):
                        self._answer(line)
            except KeyboardInterrupt:
                self._say("Cancelled. quit leaves.")
            except EOFError:
                return

    def _answer(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        try:
            if word.lower() in self._own:
                self._own[word.lower()](rest.strip())
            elif line.lower() in ("help", "?"):
                self._say(*topic_lines(self._opened.rules), _OWN_WORDS)
            else:
                reply = self._opened.run(line)
                self._say(with_drops_named(reply.text, reply.lines) or "Done.")
                self._say_open()
        except Refusal as refusal:
            self._say(f"Not done. {refusal}")
        self._say(*self._opened.take_notices())

    def _say(self, *texts: str) -> None:
        for text in texts:
            say(in_words(text))

    def _say_open(self) -> None:
        """The ways to answer take long to hear, so they are said only when they change."""
        waiting, answers = open_lines(self._opened.scratch())
        was_said, self._answers_said = self._answers_said, answers
        self._say(*waiting, *(answers if answers != was_said else ()))
        if was_said and not answers and not waiting:
            self._say("Nothing is open.")

    def _repeat_open(self, _: str) -> None:
        waiting, answers = open_lines(self._opened.scratch())
        self._say(*([*waiting, *answers] or ["Nothing is open."]))

    def _show(self, name: str) -> None:
        campaign, rules = self._opened.campaign, self._opened.rules
        if not name:
            self._say(sheet_text(campaign, rules))
            return
        people = {one.name: one for one in campaign.characters}
        who = people[match_name(name.strip('"'), people, "Nobody is called")]
        self._say(*character_lines(who, campaign, rules))
        for outcome in campaign.outcomes:
            if outcome.is_borne_by(who):
                self._say(f"  {outcome_line(outcome, campaign, rules)}")

    def _leave(self, _: str) -> None:
        raise EOFError
