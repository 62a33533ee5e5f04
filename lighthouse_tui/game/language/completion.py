"""What could come next in a half-typed command."""

from contextlib import suppress

import msgspec

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.language.line import Word, quote, quote_if_needed, split_line
from lighthouse_tui.game.language.parser import Arguments, find_command, play_before
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, Param, commands_for
from lighthouse_tui.words import fold, unaccented


class Completion(msgspec.Struct, frozen=True):
    start: int  # where the word being typed begins
    options: list[str]
    command: Command | None


def complete(play: Play, line: str) -> Completion:
    try:
        words, last = _half_typed(line)
    except Refusal:
        return Completion(len(line), [], None)
    return _complete(play, words, last)


def _complete(play: Play, words: list[Word], last: Word) -> Completion:
    commands, command = commands_for(play.rules), None
    names, opening = [name.split() for name in commands], [fold(word.text) for word in words]
    options = [name[len(words)] for name in names if name[:-1] == opening or not opening]
    if words:
        with suppress(Refusal):  # what is wrong so far, or cannot be done now, offers nothing
            command, rest = find_command(play, words)
            if rest and any(param.type.shape == "command" for param in command.params):
                step = command.params[0].type.read(play, rest[0].text, {})
                return _complete(play_before(play, step), rest[1:], last)
            options += _arguments(play, command, rest, last)
    typed = unaccented(last.text)
    fitting = [one for one in dict.fromkeys(options) if _unquoted(one).startswith(typed)]
    return Completion(last.start, fitting, command or commands.get(typed))


def _half_typed(line: str) -> tuple[list[Word], Word]:
    """The finished words, and the one being typed, which may be empty or inside a quote."""
    limits.check(len(line), limits.COMMAND, "characters in a command")
    try:
        words = split_line(line)
    except Refusal:
        words = split_line(line + ' "')  # the space keeps a backslash off the quote
    else:
        if not words or line[-1].isspace():
            return words, Word((), len(line))
    return words[:-1], words[-1]


def _unquoted(option: str) -> str:
    return unaccented(
        " ".join(word.text for word in split_line(option)) if '"' in option else option
    )


def _arguments(play: Play, command: Command, words: list[Word], last: Word) -> list[str]:
    arguments = Arguments(play, command)
    arguments.take(words)
    given = arguments.given
    spaced = [param for param in command.params if param.many == "spaces"]
    if waiting := arguments.fixed or spaced:
        listed = last.split(",")[:-1] if waiting[0].many else []
        earlier = "".join(f"{quote_if_needed(one.text)}," for one in listed)
        return [earlier + one for one in _values(arguments, waiting[0])]
    options = [one for param in arguments.optional[:1] for one in _values(arguments, param)]
    for param in command.params:
        if param.style == "tags":
            options += [f"#{quote_if_needed(tag)}" for tag in param.type.options(play, given)]
        elif param.style == "sheet":
            options += [f"{quote_if_needed(name)}=" for name in param.type.options(play, given)]
        elif param.style == "flag" and param.name not in given:
            options.append(param.word)
        elif param.style == "field" and fold(last.text).startswith(f"{param.word}="):
            options += [f"{param.word}={value}" for value in _values(arguments, param)]
        elif param.style == "field" and param.name not in given:
            options.append(f"{param.word}=")
    return options


def _values(arguments: Arguments, param: Param) -> list[str]:
    """An argument's options, quoted where they would pass for the command's own words."""
    commands, flags = commands_for(arguments.play.rules), arguments.styled("flag")

    def typed(value: str) -> str:
        is_keyword = fold(value) in flags or f"{arguments.command.name} {fold(value)}" in commands
        return quote(value) if is_keyword else quote_if_needed(value)

    return [typed(value) for value in param.type.options(arguments.play, arguments.given)]
