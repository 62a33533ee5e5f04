"""Text for a screen reader: what is open, and how to answer it, in words and not marks."""

import re
from collections.abc import Iterable
from itertools import groupby

from lighthouse_tui.forms.choice import Answer, choice_form
from lighthouse_tui.game.language.line import quote_if_needed
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.rules.rolls import Option
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.words import dotted, fold

_MARKS = [
    (re.compile(mark), words)
    for mark, words in (
        (r" → ", ". Result: "),
        (r" · ", ", "),
        (r"(?<=\bnow )(\d+)/(\d+)", r"\1 of \2"),
        (r" ?× ?(?=\d)", " times "),
    )
]


def in_words(text: str) -> str:
    """The text with words for the marks that screen readers skip or spell out."""
    for mark, words in _MARKS:
        text = mark.sub(words, text)
    return text


def with_drops_named(text: str, lines: Iterable[LogLine]) -> str:
    """The line with "dropped" for a die's brackets, which a screen reader passes over."""
    for line in (one for one in lines if one.kind == "roll" and one.detail):
        text = text.replace(line.detail, re.sub(r"\((-?\d+)\)", r"(dropped \1)", line.detail))
    return text


def topic_lines(rules: Ruleset) -> list[str]:
    by_topic = groupby(commands_for(rules).values(), lambda command: command.topic)
    return [
        f"{topic}: {', '.join(dict.fromkeys(one.name.split()[0] for one in commands))}."
        for topic, commands in by_topic
    ]


def _answer_line(rules: Ruleset, answer: Answer, who: str) -> str:
    """What to type, and then whatever its label adds to that."""
    words = [answer.command]
    for param in commands_for(rules)[answer.command].params:
        if value := answer.fixed.get(param.name):
            words.append(param.word if value is True else str(value))
        elif param.name == "who" and isinstance(answer.rule, Option):
            words.append(quote_if_needed(who))
        elif param.style == "word":
            words.append(param.word.upper())
    label = "" if fold(answer.label) in fold(" ".join(words)) else answer.label
    return ": ".join(filter(None, [" ".join(words), dotted(label, answer.note)]))


def open_lines(play: Play) -> tuple[list[str], list[str]]:
    """What waits for the GM, and the ways to answer the newest result."""
    now, waiting, answers = play.campaign, [], []
    for choice in (one for one in now.choices if one.stays_open or one is now.choices[-1]):
        form, who = choice_form(play, choice), now.name_of(choice.who)
        what = (
            f"faces {play.rules.words.amount(choice.damage)}" if choice.is_threat else form.result
        )
        about = dotted(who, what, form.subject)
        if choice is not now.choices[-1]:
            waiting.append(f"Also open, as on={choice.number}: {about}.")
        elif form.answers:
            waiting.append(f"Open: {about}.")
            ways = [f"cost {n}: {dotted(o.label, o.note)}" for n, o in enumerate(form.costs, 1)]
            ways += [_answer_line(play.rules, o, who) for o in form.answers]
            answers = ["Answer with one of these:", *(f"  {o}" for o in (*ways, "choose skip"))]
    if now.order:
        waiting.insert(0, f"It is {now.name_of(now.order.acting)}'s turn.")
    return waiting, answers
