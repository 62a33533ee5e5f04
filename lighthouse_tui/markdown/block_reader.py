"""The parser's tokens, as blocks."""

import re
from collections.abc import Callable
from typing import Any

from markdown_it.token import Token
from msgspec.structs import replace

from lighthouse_tui.markdown.blocks import Container, MarkdownBlock, cells_of
from lighthouse_tui.markdown.parser import parser
from lighthouse_tui.markdown.source import COMMENT_MARK, MarkdownSource

_CALLOUT = re.compile(rf"(?:{COMMENT_MARK.pattern}|\s)*(?P<head>\[![^\]|\n]+[^\]\n]*\][-+]?)")
_TASK = re.compile(r"\[(\D)\](?: +|$)")  # "[3]" is a row's number
_BLOCKS_IN_A_PULSE = 500


class BlockReader(list[Token]):
    """Stands in for the parser's list of tokens, and keeps only blocks: tokens take much memory.

    A token is filled in after it is appended, so each is read when the next one comes.
    """

    def __init__(self, source: MarkdownSource, pulse: Callable[[], None] | None = None) -> None:
        self.blocks: list[MarkdownBlock] = []
        self.unclosed_fence = 0  # the line of a fence that runs to the end of the note
        self._source, self._pulse = source, pulse
        self._rows = source.body.split("\n")
        self._containers: list[Container] = []
        self._is_empty = False  # the innermost container has no block yet
        self._lists: list[Container] = []  # for each open list, the container of its next item
        self._row = self._level = 0
        self._waiting = Token("start", "", 0)
        found: dict[str, Any] = {"references": {}}
        parser().block.parse(source.body, parser(), found, self)
        self._take(self._waiting)
        self.references: dict[str, Any] = found["references"]

    def append(self, token: Token) -> None:
        self._take(self._waiting)
        self._waiting = token

    def _take(self, token: Token) -> None:
        if token.map:
            self._row = token.map[0]
        match token.type:
            case "inline":
                self._words(token.content.split("\n"))
            case "heading_open" | "paragraph_open":
                self._level = int(token.tag[1:] or 0)
            case "bullet_list_open":
                self._lists.append(Container("item", 0, list_line=self._line()))
            case "ordered_list_open":
                first = int(token.attrs.get("start", 1))
                self._lists.append(Container("item", 0, "", first, "", self._line(), first))
            case "bullet_list_close" | "ordered_list_close":
                self._lists.pop()
            case "list_item_open":
                coming = self._lists[-1]
                self._open(replace(coming, line=self._line(), label=token.info))
                if coming.number is not None:
                    coming.number += 1
            case "blockquote_open":
                self._open(Container("quote", self._line()))
            case "footnote_reference_open":
                self._open(Container("footnote", self._line(), token.meta["label"]))
            case "list_item_close" | "blockquote_close" | "footnote_reference_close":
                if self._is_opening("item"):
                    self._add(MarkdownBlock("paragraph", ("",), (self._line(),)))
                self._containers.pop()
                self._is_empty = False
            case "fence" | "code_block":
                self._code(token)
            case "hr":
                self._add(MarkdownBlock("rule", ("",), (self._line(),)))
            case "table":
                self._table(token)

    def _line(self) -> int:
        return self._source.line_number(self._row)

    def _open(self, container: Container) -> None:
        self._containers.append(container)
        self._is_empty = True

    def _is_opening(self, kind: str) -> bool:
        return self._is_empty and self._containers[-1].kind == kind

    def _words(self, lines: list[str]) -> None:
        if self._is_opening("quote") and (callout := _CALLOUT.match(lines[0])):
            self._containers[-1].kind, self._containers[-1].label = "callout", callout["head"]
            title = lines[0][: callout.start("head")] + lines.pop(0)[callout.end() :]
            self._add(MarkdownBlock("title", (title.strip(),), (self._line(),)))
            self._row += 1
        elif self._is_opening("item") and (task := _TASK.match(lines[0])):
            self._containers[-1].box, lines[0] = task[1], lines[0][task.end() :]
        if lines:
            numbers = self._source.line_numbers(self._row, len(lines))
            block = MarkdownBlock("paragraph", tuple(lines), numbers)
            self._add(replace(block, kind="heading", level=self._level) if self._level else block)

    def _code(self, token: Token) -> None:
        lines = tuple(token.content.removesuffix("\n").split("\n"))
        if token.type == "code_block":
            self._add(
                MarkdownBlock("code", lines, self._source.line_numbers(self._row, len(lines)))
            )
            return
        assert token.map
        is_closed = token.map[1] - self._row > 1 + (len(lines) if token.content else 0)
        if not (is_closed or self._containers):
            self.unclosed_fence = self._line()
        numbers = self._source.line_numbers(self._row + 1, len(lines))
        self._add(MarkdownBlock("code", lines, numbers, info=token.info))

    def _table(self, token: Token) -> None:
        rule = cells_of(token.info) if token.info else []
        aligns = ("<" if one[-1:] != ":" else "^" if one[:1] == ":" else ">" for one in rule)
        numbers = tuple(map(self._source.line_number, token.meta["numbers"]))
        self._add(
            MarkdownBlock("table", tuple(token.meta["rows"]), numbers, aligns="".join(aligns))
        )

    def _add(self, block: MarkdownBlock) -> None:
        is_spaced = self._row > 0 and not self._rows[self._row - 1].strip(" \t>")
        self.blocks.append(replace(block, containers=tuple(self._containers), is_spaced=is_spaced))
        self._is_empty = False
        if self._pulse and (block.kind == "table" or not len(self.blocks) % _BLOCKS_IN_A_PULSE):
            self._pulse()
