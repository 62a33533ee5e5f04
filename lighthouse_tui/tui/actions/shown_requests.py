"""Requests that the screen answers with a dialog of their own, however they were made."""

from lighthouse_tui.game.request import Request
from lighthouse_tui.tui.actions import (
    finding,
    handouts,
    notes,
    places,
    players,
    recaps,
    saves,
    shortcuts,
)
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.adventure import table_import
from lighthouse_tui.tui.dialogs.party import recruits


def open_instead(gm: GmContext, request: Request) -> bool:
    """Whether it is one of them."""
    given = request.arguments
    match request.name:
        case "host":
            players.host(gm, request)
        case "start":
            places.start(gm, request)
        case "places":
            places.make_places(gm, request)
        case "search":
            shortcuts.search(gm, given)
        case "find":
            finding.find(gm, **given)
        case "read":
            notes.read(gm, given["note"])
        case "recap story" if not given.get("save"):
            recaps.show_story(gm, **{name: one for name, one in given.items() if name != "save"})
        case "recap":
            recaps.show_recap(gm, **given)
        case "export":
            recaps.export(gm, **given)
        case "saveas":
            saves.save_as(gm, request)
        case "handout" if "text" not in given:
            handouts.hand_out(gm, **given)
        case "import" if "found" not in given:
            table_import.import_tables(gm, gm.opened.path, gm.opened.rehearse_import, **given)
        case "recruit" if "found" not in given and not given["file"].lower().endswith(".toml"):
            recruits.preview_recruits(gm, given["file"], given.get("encoding", ""))
        case _:
            return False
    return True
