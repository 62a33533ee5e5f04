"""What could come next in a half-typed command."""

import msgspec

from lighthouse_tui.commands.line import Word, quote_if_needed, split_line
from lighthouse_tui.commands.parser import Arguments, find_command
from lighthouse_tui.commands.play import Play
from lighthouse_tui.commands.registry import Command, commands_for
from lighthouse_tui.errors import Refusal
from lighthouse_tui.words import fold


class Completion(msgspec.Struct, frozen=True):
    start: int  # where the word being typed begins
    options: list[str]
    command: Command | None


def complete(play: Play, line: str) -> Completion:
    try:
        words = split_line(line)
        is_new_word = not words or line[-1].isspace()
    except Refusal:
        try:
            words, is_new_word = split_line(line + ' "'), False
        except Refusal:
            return Completion(len(line), [], None)
    last = Word((), len(line)) if is_new_word else words.pop()
    command, options = None, []
    try:
        command, rest = find_command(play, words) if words else (None, [])
    except Refusal:
        rest = []
    if len(words) < 2:
        opening = [fold(word.text) for word in words]
        names = [name.split() for name in commands_for(play.rules)]
        options = [name[len(words)] for name in names if name[:-1] == opening or not opening]
    if command:
        options += _arguments(play, command, rest, last, line[last.start :])
    typed = fold(last.text)
    fitting = [
        one for one in dict.fromkeys(options) if fold(one.replace('"', "")).startswith(typed)
    ]
    return Completion(last.start, fitting, command or commands_for(play.rules).get(typed))


def _arguments(play: Play, command: Command, words: list[Word], last: Word, raw: str) -> list[str]:
    arguments = Arguments(play, command)
    try:
        arguments.take(words)
    except Refusal:
        return []
    given = arguments.given
    spaced = [param for param in command.params if param.many == "spaces"]
    if waiting := arguments.fixed or spaced:
        earlier = raw[: raw.rfind(",") + 1] if waiting[0].many else ""
        return [earlier + quote_if_needed(one) for one in waiting[0].kind.options(play, given)]
    options = [
        quote_if_needed(one) for p in arguments.optional[:1] for one in p.kind.options(play, given)
    ]
    for param in command.params:
        if param.style == "tags":
            options += [f"#{quote_if_needed(tag)}" for tag in param.kind.options(play, given)]
        elif param.style == "sheet":
            options += [f"{quote_if_needed(name)}=" for name in param.kind.options(play, given)]
        elif param.style == "flag" and param.name not in given:
            options.append(param.word)
        elif param.style == "field" and fold(last.text).startswith(f"{param.word}="):
            values = param.kind.options(play, given)
            options += [f"{param.word}={quote_if_needed(value)}" for value in values]
        elif param.style == "field" and param.name not in given:
            options.append(f"{param.word}=")
    return options
