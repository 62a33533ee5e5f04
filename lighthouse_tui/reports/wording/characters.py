"""The log's words for characters' sheets."""

from lighthouse_tui.game.events import characters
from lighthouse_tui.game.sheets.fields import sheet_labels, sheet_text
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, words
from lighthouse_tui.words import on_one_line


@words
def joined(event: characters.Joined, teller: Teller) -> LogLine:
    if event.sheet.npc:
        return LogLine("change", "appears", teller.name(event.sheet.id), plural="appear")
    return LogLine("change", "joins the party", teller.name(event.sheet.id))


@aside
def sheet_edited(event: characters.SheetEdited, teller: Teller) -> LogLine:
    if event.by_rule:
        labels, texts = sheet_labels(teller.rules), sheet_text(event.sheet, teller.rules)
        if all(name in labels for name in event.fields):
            has = (f"{labels[name]}: {texts[name] or 'nothing'}" for name in event.fields)
            return LogLine("change", f"· {', '.join(has)}", teller.name(event.sheet.id))
    return LogLine("change", "is edited", teller.name(event.sheet.id), _edits(teller, event))


@words
def removed(event: characters.Removed, teller: Teller) -> LogLine:
    return LogLine("change", "leaves the story", teller.name(event.who), plural="leave the story")


@words
def character_revealed(event: characters.CharacterRevealed, teller: Teller) -> LogLine:
    return LogLine("note", "is revealed", teller.name(event.who))


@words
def edge_granted(event: characters.EdgeGranted, teller: Teller) -> LogLine:
    return LogLine("change", "has advantage on their next roll", teller.name(event.who))


@words
def edge_lapsed(event: characters.EdgeLapsed, teller: Teller) -> LogLine:
    return LogLine("ended", f"Ended for {teller.name(event.who)}: advantage")


@words
def armed(event: characters.Armed, teller: Teller) -> LogLine:
    return LogLine("change", f"carries {event.weapon}", teller.name(event.who))


def _edits(teller: Teller, event: characters.SheetEdited) -> str:
    sheet = event.sheet
    texts = sheet_text(sheet, teller.rules) | {"name": f"was {event.old_name}"}
    texts |= {name: "yes" if getattr(sheet, name) else "no" for name in ("npc", "secret")}
    texts["notes"] = on_one_line(sheet.notes)[:200]
    texts.setdefault("friend", "yes" if sheet.friend else "no")
    return ", ".join(f"{name} {texts.get(name) or 'cleared'}" for name in event.fields)
