"""Reading a command line into a request, as the registry describes them."""

import re
from collections.abc import Sequence

from lighthouse_tui import limits
from lighthouse_tui.dice.notation import looks_like_dice
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.language.line import Word, joined, split_line
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, Given, Param, commands_for
from lighthouse_tui.game.request import Request
from lighthouse_tui.words import (
    cited,
    fold,
    hint,
    listed,
    match_word,
    nearest,
    storable,
    whole_number,
)

_OPERATORS = "+-*/×÷−"


def read_request(play: Play, text: str) -> Request:
    words = split_line(f"dice {text}" if looks_like_dice(storable(text)) else text)
    if not words:
        raise Refusal("The command is empty. Type help to list them.")
    return _request(play, words)


def _request(play: Play, words: Sequence[Word]) -> Request:
    command, rest = find_command(play, words)
    return command.request(Arguments(play, command).read(rest))


def play_before(play: Play, step: int) -> Play:
    """The campaign before a step, in which a correction's names are looked for."""
    return Play(*play.host.log.before_step(step), play.cup, play.host)


def find_command(play: Play, words: Sequence[Word]) -> tuple[Command, list[Word]]:
    """The command that a line opens with, and the words after its name."""
    commands = commands_for(play.rules)
    first = fold(words[0].text)
    both = f"{first} {fold(words[1].text)}" if len(words) > 1 else ""
    # In `order "Off"`, the quotes say that Off is somebody.
    if both in commands and (words[1].is_bare or first not in commands):
        return commands[both], list(words[2:])
    if first in commands:
        return commands[first], list(words[1:])
    seconds = [name.split()[1] for name in commands if name.startswith(f"{first} ")]
    if not seconds:
        firsts = dict.fromkeys(name.split()[0] for name in commands)
        close = nearest(first, firsts)
        advice = f"Did you mean {close}?" if close else "Type help to list them."
        raise Refusal(f"{cited(words[0].text)} is not a command in {play.rules.title}. {advice}")
    if len(words) == 1:
        raise Refusal(f"{first} needs one more word: {listed(seconds)}.")
    typed = words[1].text
    raise Refusal(f"{cited(typed)} cannot follow {first} here.{hint(typed, seconds)}")


class Arguments:
    """Takes a command's words one at a time, so that completion can stop part-way."""

    def __init__(self, play: Play, command: Command) -> None:
        self.play, self.command = play, command
        self.given: Given = {}
        self.fixed = [param for param in command.params if param.style == "word"]
        self.optional = [param for param in command.params if param.style == "optional"]

    def styled(self, style: str) -> dict[str, Param]:
        return {param.word: param for param in self.command.params if param.style == style}

    def read(self, words: list[Word]) -> Given:
        self.take(words)
        if self.fixed:
            raise Refusal(f"{self.fixed[0].usage} is missing: {self.command.usage}")
        return self.given

    def take(self, words: list[Word]) -> None:
        words = words[::-1]
        while words:
            word = words.pop()
            if self.fixed:
                self._fixed(self.fixed.pop(0), word, words)
            else:
                self._option(word, words)

    def _fixed(self, param: Param, word: Word, later: list[Word]) -> None:
        if param.type.shape == "command":
            self._nested(param, [word, *reversed(later)])
            later.clear()
            return
        is_tag = word.opens_with("#") and self.styled("tags")
        if param.type.shape in ("text", "sum") and (is_tag or self._is_field(word)):
            raise Refusal(f"{param.usage} is missing: {self.command.usage}")
        if param.type.shape == "rest" and later and self._ends(word) and not self._ends(later[0]):
            # Read as words, `note secret ...` would be shown to the players.
            raise Refusal(f"Put {word.text} after the text, or put the text in quotes.")
        if param.was_one and "," in word.text and self._is_one_name(param, word):
            self.store_many(param, [word])
            return
        run = [word]
        while later and self._runs_on(param, run, later):
            run.append(later.pop())
        if param.many:
            self.store_many(param, joined(run, ",").split(","))
        else:
            self.store(param, joined(run, " ").text)

    def _is_one_name(self, param: Param, word: Word) -> bool:
        names = param.type.options(self.play, self.given)
        return any(fold(name).startswith(fold(word.text)) for name in names)

    def _nested(self, param: Param, words: list[Word]) -> None:
        step = self.given["step"]
        past = play_before(self.play, step)
        if looks_like_dice(joined(words, " ").text):
            words.insert(0, Word((("dice", False),)))
        try:
            self.given[param.name] = _request(past, words)
        except Refusal as refusal:
            raise Refusal(f"As things stood at step {step}: {refusal}") from refusal

    def _runs_on(self, param: Param, run: list[Word], later: list[Word]) -> bool:
        """Whether the next word belongs to this argument, as in `Mira, Bram` or `2d6 + 1`."""
        following = later[-1]
        if param.many == "spaces":
            return not self._flag(following)
        if param.many == "commas":
            return run[-1].ends_in_comma
        if param.type.shape == "sum":
            if run[-1].text.endswith(tuple(_OPERATORS)) or following.opens_with(_OPERATORS):
                return True
            is_option = self._flag(following) or self._is_field(following)
            return not (self.fixed or self.optional or is_option)
        if param.type.shape == "rest":
            # Text in quotes is complete, so a misspelt option after it is not taken for more.
            return run[0].is_bare and (len(later) > 1 or not self._ends(following))
        return False

    def _ends(self, word: Word) -> bool:
        """Whether the word is a flag even at the end of text that has no quotes."""
        flag = self._flag(word)
        return flag is not None and not flag.is_common_word

    def _is_field(self, word: Word) -> bool:
        name = self._field_name(word)
        return name is not None and name in self._fields()

    def _fields(self) -> list[str]:
        sheet = [n for p in self.styled("sheet").values() for n in p.type.options(self.play, {})]
        return [*self.styled("field"), *sheet]

    def _flag(self, word: Word) -> Param | None:
        return self.styled("flag").get(fold(word.text)) if word.is_bare else None

    @staticmethod
    def _field_name(word: Word) -> str | None:
        parts = word.split("=", once=True)
        return fold(parts[0].text) if len(parts) == 2 else None

    def _option(self, word: Word, later: list[Word]) -> None:
        name = self._field_name(word)
        if word.opens_with("#") and (tags := self.styled("tags")):
            parts = [tag for part in word.split(",") for tag in part.split("#") if fold(tag.text)]
            if not parts:
                raise Refusal("A tag needs a word after its #.")
            self.store_many(tags["tags"], parts)
        elif name is not None:
            self._field(name, joined(self._list_from(word, later)).split("=", once=True)[1])
        elif flag := self._flag(word):
            self.given[flag.name] = True
        elif word.is_bare and re.fullmatch(r"[+−-]\d+", word.text) and self.styled("modifier"):
            amount = whole_number(word.text, "a modifier", -limits.NUMBER)
            self.given["modifier"] = self.given.get("modifier", 0) + amount
        elif self.optional and self.optional[0].many:
            self.store_many(
                self.optional.pop(0), joined(self._list_from(word, later), ",").split(",")
            )
        elif (
            self.optional[1:]
            and self.optional[0].type.is_closed
            and not word.is_bare
            and (fold(word.text) not in self.optional[0].type.options(self.play, self.given))
        ):
            self.optional.pop(0)  # a keyword has been left out, and this is the text after it
            self._option(word, later)
        elif self.optional and self._fits(self.optional[0], word):
            self.store(self.optional.pop(0), word.text)
        else:
            raise Refusal(self._stray(word))

    def _list_from(self, word: Word, later: list[Word]) -> list[Word]:
        """The word, with those that go on with its list taken from `later`."""
        run = [word]
        while later and run[-1].ends_in_comma and self._is_plain(later[-1]):
            run.append(later.pop())
        return run

    def _is_plain(self, word: Word) -> bool:
        """Whether a word can go on with a list, as Lamp does in `items=Rope, Lamp`."""
        return not (self._flag(word) or word.opens_with("#")) and self._field_name(word) is None

    def _fits(self, param: Param, word: Word) -> bool:
        if not word.is_bare or param.type.shape not in ("text", "quoted"):
            return True
        # A lone bare word may be the text, but a misspelt option must not pass for it.
        return param.type.shape == "text" and not nearest(word.text, self.styled("flag"), 0.74)

    def _field(self, name: str, value: Word) -> None:
        fields = self.styled("field")
        if name in fields and fields[name].many:
            self.store_many(fields[name], value.split(","))
        elif name in fields:
            self.store(fields[name], value.text)
        elif self.styled("sheet"):
            if name in self.given.setdefault("sheet", {}):
                raise Refusal(f"{name}= is given twice.")
            self.given["sheet"][name] = value.text
        else:
            match_word(f"{name}=", [f"{one}=" for one in fields], self._an_option)

    @property
    def _an_option(self) -> str:
        return f"an option of {self.command.name}"

    def _stray(self, word: Word) -> str:
        known = [*self.styled("flag"), *(f"{name}=" for name in self._fields())]
        problem = f"{cited(word.text)} is not {self._an_option}."
        if word.is_bare and (close := nearest(word.text, known)):
            return f"{problem} Did you mean {close}?"
        if any(param.type.shape in ("text", "quoted") for param in self.command.params):
            tags = ", and a tag after #" if self.styled("tags") else ""
            return f"{problem} Words go together in quotes{tags}."
        return f"{problem} It takes: {self.command.usage}"

    def store(self, param: Param, text: str) -> None:
        if param.name in self.given:
            raise Refusal(f"{param.word}= is given twice.")
        self.given[param.name] = param.type.read(self.play, text, self.given)

    def store_many(self, param: Param, words: Sequence[Word]) -> None:
        values = param.read_many(self.play, [word.text for word in words if word.text], self.given)
        if not values:
            raise Refusal(f"{param.usage} is missing: {self.command.usage}")
        self.given[param.name] = values
