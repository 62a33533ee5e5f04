"""Writing notes: the editor's keys, and never losing what was typed."""

import errno
import json
import shlex
import sys
from contextlib import nullcontext
from hashlib import sha256
from random import Random

import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.notebook.editing.saving import (
    NoteEditing,
    TextEditing,
    edit_note,
    unsaved_notes,
)
from lighthouse_tui.notebook.editing.ticking import tick
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.notebook.reading.blocks import Checkbox
from lighthouse_tui.notebook.reading.page import note_text
from lighthouse_tui.storage import files
from lighthouse_tui.tui.notes import text_buffer
from lighthouse_tui.tui.notes.note_editor import NoteEditor
from lighthouse_tui.tui.text import width_of
from tests.notebook.test_notebook_folder import contents, notebook_of, write
from tests.notebook.test_notebook_view import texts


class Typist:
    def __init__(self, notebook, editing=None):
        self.said, self.copied = [], []
        editing = editing or edit_note(notebook, "Home")
        self.editor = NoteEditor(
            editing, notebook, self.said.append, self.copied.append, nullcontext
        )
        self.editor.lines(21, 8)

    def press(self, keys):
        """Named keys are in angle brackets."""
        for at, part in enumerate(keys.replace(">", "<").split("<")):
            for key in [part] if at % 2 else part:
                self.editor.press(key)
        return self

    @property
    def text(self):
        return self.editor.editing.text


def typist_on(tmp_path, text, **others):
    return Typist(notebook_of(tmp_path, {"Home": text, **others}))


FAMILY, FLAG = "👩‍👩‍👧", "🇳🇴"


@pytest.mark.parametrize(
    ("text", "keys", "wanted"),
    [
        ("one two", "<ctrl+shift+left>2<home><shift+right>O", "One 2"),
        ("one, two", "<home><ctrl+right>!<end><ctrl+w>", "one!, "),
        ("a\nb", "<ctrl+home><shift+down><ctrl+x><ctrl+end><enter><ctrl+v>", "b\na\n"),
        ("a", "bc<left>X<ctrl+z>", "abc"),
        ("a", "bc<left>X<ctrl+z><ctrl+z><ctrl+z><ctrl+y>!", "abc!"),
        ("a\nb", "<ctrl+a>x<ctrl+z>", "a\nb"),
        ("", "ab<enter>cd<backspace><ctrl+z><ctrl+z>|", "ab\n|"),
        ("", "x" * 45 + "<ctrl+z>", "x" * 40),
        ("one two", "<ctrl+shift+left>2<ctrl+z>3", "one 3"),
        ("a", "b<ctrl+z>c<ctrl+y>", "ac"),
        ("- [x] a", "<enter>b<enter><enter>c", "- [x] a\n- [ ] b\nc"),
        ("> 9. a", "<enter>b", "> 9. a\n> 10. b"),
        ("- a", "<enter><tab>b<enter><shift+tab>c", "- a\n\t- b\n- c"),
        (f"e\u0301{FAMILY}{FLAG}{FLAG}", "<backspace><left><left>|<left><backspace>",
         f"|{FAMILY}{FLAG}"),
        (f"{FAMILY}x", "<home><delete>", "x"),
        ("abcd\n灯台灯", "<left><up>|", "abcd|\n灯台灯"),
        ("abcdef\na\nabcdef", "<left><up><up>|", "abcde|f\na\nabcdef"),
        ("aaaa bbbb cccc dddd eeee ffff", "<home><up><right>|", "a|aaa bbbb cccc dddd eeee ffff"),
        ("a\x0cb\u2028c\x1b", "<left>|", "a\x0cb\u2028c|\x1b"),
        ("one two", "<at:0.4>|<f5><ctrl+k>", "one |"),
        ("", "[[in<down><enter>.", "[[Inner sea]]."),
        ("[[]] b", "<home><right><right>inn#<tab>", "[[inn#Bar]] b"),
    ],
)  # fmt: skip
def test_the_keys(tmp_path, text, keys, wanted):
    typist = typist_on(tmp_path, text, Inn="# Bar", **{"Inner sea": ""})
    assert typist.press(keys).text == wanted


def test_a_paste_keeps_its_paragraphs_and_is_one_step(tmp_path):
    typist = typist_on(tmp_path, "- ")
    typist.editor.paste("a\r\n\r\nb\rc")
    assert typist.press("<shift+up><ctrl+c>").text == "- a\n\nb\nc"
    assert (typist.copied, typist.press("<ctrl+z>").text) == (["\nc"], "- ")


def test_the_cursor_is_always_drawn_and_undo_goes_all_the_way_back(tmp_path):
    start = "# Title\n\tsome words that wrap more than once or twice\n- item"
    typist, rng = typist_on(tmp_path, start), Random(1)
    moves = ["left", "right", "up", "down", "home", "end", "pageup", "pagedown", "ctrl+left"]
    keys = [*"ab [灯\u0301", *moves, *(f"shift+{one}" for one in moves[:6]), "ctrl+right"]
    keys += ["enter", "tab", "shift+tab", "backspace", "delete", "ctrl+z", "ctrl+y", "ctrl+w"]
    for _ in range(1500):
        typist.editor.press(rng.choice(keys))
        if rng.random() < 0.05:
            typist.editor.paste(f"{FAMILY} several more words\tand a tab\n")
        lines = typist.editor.lines(width := rng.choice((21, 21, 40)), 8)
        carets = [span for line in lines for span in line if span.role == "cursor caret"]
        assert len(carets) == 1 and width_of(carets) > 0, typist.text
        assert len(lines) == 8 and all(width_of(line) <= width for line in lines), typist.text
    assert typist.press("<ctrl+z>" * 1000).text == start


@pytest.mark.parametrize("line", ["word " * 1500, "灯" * 4100, "x" * 4000], ids=range(3))
def test_a_very_long_line_is_drawn_whole_and_walked_both_ways(tmp_path, line):
    typist = typist_on(tmp_path, line)
    rows = texts(typist.editor.lines(21, 1000))
    assert "".join(rows).replace(" ", "") == line.replace(" ", "")
    moves = len([row for row in rows if row]) - 1
    assert typist.press("<home>" + "<up>" * moves).editor.buffer.cursor == (0, 0)
    assert typist.press("<down>" * moves + "<end>|").text == f"{line}|"


def test_a_key_wraps_and_writes_little_however_long_the_note_is(tmp_path, home):
    typist = typist_on(tmp_path, "".join(f"line {n}\n" for n in range(5000))).press("a")
    (draft,) = home.glob("drafts/*")
    before = draft.stat()
    text_buffer._row_starts.cache_clear()
    typist.press("b").editor.lines(21, 8)
    typist.editor.tick()
    assert text_buffer._row_starts.cache_info().misses <= 8
    assert draft.stat().st_ino == before.st_ino and 0 < draft.stat().st_size - before.st_size < 50


def test_two_windows_on_one_campaign_never_mix_their_edits_in_the_draft(tmp_path):
    first = typist_on(tmp_path, "saved")
    second = Typist(Notebook(tmp_path / "vault"))
    first.press(" one")
    second.press("<home>two ")
    first.press("!")
    assert Typist(Notebook(tmp_path / "vault")).text == "saved one!"


def test_a_tick_syncs_what_was_typed_since_the_last(tmp_path, monkeypatch):
    typist, synced = typist_on(tmp_path, "saved").press("a"), []
    monkeypatch.setattr("os.fsync", synced.append)
    assert not typist.press("bc").said and synced == []
    typist.editor.tick()
    typist.editor.tick()
    assert len(synced) == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"---\r\na:  [1 ]\r\n---\r\nx", b"---\r\na:  [1 ]\r\n---\r\nx\r\n\xc3\xa9"),
        (b"\xef\xbb\xbfx", b"\xef\xbb\xbfx\n\xc3\xa9"),
        (b"a\r\nb\nc\r\nx", b"a\r\nb\nc\r\nx\r\n\xc3\xa9"),
        (b"\xe0\rx", b"\xe0\rx\r\xe9"),
        ("x".encode("utf-16"), "x\né".encode("utf-16")),
    ],
)
def test_saving_keeps_the_files_form_and_touches_no_other(tmp_path, before, after):
    typist = typist_on(tmp_path, before, Other="other")
    wanted = contents(tmp_path / "vault") | {tmp_path / "vault/Home.md": after}
    assert typist.press("<enter>é").editor.footnote == "not saved"
    assert typist.press("<ctrl+s>").editor.footnote == "✓ saved"
    assert contents(tmp_path / "vault") == wanted


STRAYS = {
    "a stray byte": "“Café”\n".encode() + b"\xe9 x",
    "one that Windows-1252 lacks": "é\r\n".encode() + b"\x81 x",
    "after a byte-order mark": b"\xef\xbb\xbf\xff\xfe\xe9 x",
}


@pytest.mark.parametrize("stray", STRAYS)
@pytest.mark.parametrize("is_killed", [False, True])
def test_a_stray_byte_in_utf8_stays_as_it_is(tmp_path, stray, is_killed):
    typist = typist_on(tmp_path, STRAYS[stray]).press("<ctrl+a><tab><ctrl+z><ctrl+end>→")
    notebook = Notebook(tmp_path / "vault")
    assert notebook.search("x")[0].text.endswith("\ufffd x")
    typist = Typist(notebook) if is_killed else typist
    typist.editor.cancel()
    assert (tmp_path / "vault/Home.md").read_bytes() == STRAYS[stray] + "→".encode()
    assert typist.said == []


@pytest.mark.parametrize(
    ("words", "encoding"), [("Маяк погас ", "cp1251"), ("groß“ ß ß ", "cp1252")]
)
def test_a_character_that_the_file_cannot_hold_is_saved_as_a_reference(tmp_path, words, encoding):
    typist = typist_on(tmp_path, words.encode(encoding)).press("→<ctrl+s><end>!")
    typist.editor.cancel()
    assert contents(tmp_path / "vault") == {
        tmp_path / "vault/Home.md": words.encode(encoding) + b"&#8594;!"
    }
    (said,) = typist.said
    assert "cannot hold →" in said
    notebook = Notebook(tmp_path / "vault")
    assert note_text(notebook, notebook.find("Home")).split("\n")[0].endswith(" →!")


def test_an_edited_line_keeps_its_own_end(tmp_path):
    typist_on(tmp_path, b"a\r\nb\nc\r\nd").press("<up><up>!<ctrl+s>")
    assert (tmp_path / "vault/Home.md").read_bytes() == b"a\r\nb!\nc\r\nd"


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("Who? Me: no", "Who Me no.md"),
        ("../../up/.hidden", "up/hidden.md"),
        ("/People/Bo.md", "People/Bo.md"),
        ("con", "con_.md"),
    ],
)
def test_the_first_note_gets_a_safe_name_and_makes_its_folder(tmp_path, typed, path):
    notebook = Notebook(tmp_path / "new")
    editing = edit_note(notebook, typed, makes_folder=True)
    assert editing.save() == "" and not notebook.folder.exists()
    editing.text = "first"
    editing.save()
    assert (notebook.folder / path).read_text() == "first"
    assert edit_note(notebook, typed).path == notebook.search("first")[0].path == path


def test_a_note_is_never_written_through_a_link_to_the_outside(tmp_path):
    outside = write(tmp_path / "outside", {"Diary": "mine"})
    typist = typist_on(tmp_path, "a")
    (tmp_path / "vault/.Home.md.tmp").symlink_to(outside / "Diary.md")
    (tmp_path / "vault/Door").symlink_to(outside)
    typist.press("b<ctrl+s>")
    with pytest.raises(Refusal, match="leads outside"):
        NoteEditing(Notebook(tmp_path / "vault"), "Door/New.md")
    assert list(contents(outside).values()) == [b"mine"]


@pytest.mark.parametrize("ticks_after", [0, 4, 10])
def test_typing_comes_back_after_a_kill(tmp_path, ticks_after):
    typist = typist_on(tmp_path, "saved").press(" and typed"[:ticks_after])
    typist.editor.tick()
    typist.press(" and typed"[ticks_after:])
    notebook = Notebook(tmp_path / "vault")
    assert (unsaved_notes(notebook), notebook.find("Home").text) == (["Home.md"], "saved")
    typist = Typist(notebook)
    assert typist.text == "saved and typed"
    assert "never saved" in texts(typist.editor.summary(80))[0]
    typist.press("<ctrl+z>").editor.cancel()
    assert (unsaved_notes(notebook), notebook.find("Home").text) == ([], "saved")


def in_campaign(tmp_path, name):
    (tmp_path / name).touch()
    return Notebook(tmp_path / "vault", campaign=str(tmp_path / name))


def test_two_campaigns_on_one_vault_each_keep_their_own_typing(tmp_path):
    write(tmp_path / "vault", {"Home": "saved"})
    Typist(in_campaign(tmp_path, "a.toml")).press(" first").editor.tick()
    assert unsaved_notes(in_campaign(tmp_path, "b.toml")) == []
    second = Typist(in_campaign(tmp_path, "b.toml")).press(" second")
    assert second.text == "saved second"
    second.editor.cancel()
    assert unsaved_notes(in_campaign(tmp_path, "a.toml")) == ["Home.md"]
    Typist(in_campaign(tmp_path, "a.toml")).editor.cancel()
    assert sorted(contents(tmp_path / "vault").values()) == [b"saved first", b"saved second"]


def test_a_draft_follows_a_campaign_that_was_moved(tmp_path):
    write(tmp_path / "vault", {"Home": "saved"})
    Typist(in_campaign(tmp_path, "a.toml")).press(" and typed")
    (tmp_path / "a.toml").unlink()
    assert unsaved_notes(in_campaign(tmp_path, "b.toml")) == ["Home.md"]
    assert Typist(in_campaign(tmp_path, "b.toml")).text == "saved and typed"
    assert unsaved_notes(in_campaign(tmp_path, "c.toml")) == []


@pytest.mark.parametrize("newest", [".json", ".quick.json", ".md"])
def test_a_draft_of_format_2_is_found(tmp_path, home, newest):
    def digest(text):
        return sha256(text.encode()).hexdigest()[:32]

    def keep(ending, text):
        stored = json.dumps({"key": key, "base": digest("saved"), "text": text})
        (home / "drafts" / f"{digest(key)}{ending}").write_text(text if ending == ".md" else stored)

    key = str(write(tmp_path / "vault", {"Home": "saved"}) / "Home.md")
    (home / "drafts").mkdir(parents=True)
    keep(".json", "saved and")
    keep(newest, "saved and typed")
    assert unsaved_notes(in_campaign(tmp_path, "a.toml")) == ["Home.md"]
    Typist(in_campaign(tmp_path, "a.toml")).editor.cancel()
    assert list(contents(tmp_path / "vault").values()) == [b"saved and typed"]
    assert list((home / "drafts").iterdir()) == []


def test_a_power_cut_that_tears_the_last_keys_leaves_the_synced_draft(tmp_path, home):
    typist = typist_on(tmp_path, "saved").press(" and")
    typist.editor.tick()
    typist.press(" more")
    (torn,) = home.glob("drafts/*")
    torn.write_bytes(torn.read_bytes()[:-3] + b"\0" * 9)
    Typist(Notebook(tmp_path / "vault")).press("!")
    assert Typist(Notebook(tmp_path / "vault")).text == "saved and mor!"


@pytest.mark.parametrize("is_killed", [False, True])
def test_both_versions_are_kept_when_the_file_has_changed(tmp_path, is_killed):
    typist = typist_on(tmp_path, "old").press(" mine")
    typist.editor.tick()
    write(tmp_path / "vault", {"Home": "theirs", "Home (my version)": "earlier"})
    typist = Typist(Notebook(tmp_path / "vault")) if is_killed else typist
    typist.press("<ctrl+s><end>!").editor.cancel()
    assert {file.stem: data for file, data in contents(tmp_path / "vault").items()} == {
        "Home": b"theirs",
        "Home (my version)": b"earlier",
        "Home (my version 2)": b"old mine!",
    }
    assert "Yours is saved as Home (my version 2)" in typist.said[0]


def fill_disk(monkeypatch, under):
    real = files.replace

    def replace(path, data):
        if path.is_relative_to(under):
            raise OSError(errno.ENOSPC, "No space left on device")
        real(path, data)

    monkeypatch.setattr(files, "replace", replace)


def test_a_full_disk_is_said_and_the_text_stays(tmp_path, monkeypatch):
    typist = typist_on(tmp_path, "old")
    with monkeypatch.context() as patch:
        fill_disk(patch, tmp_path)
        editor = typist.press(" new").editor
        assert editor.tick() and "no space left" in texts(editor.summary(200))[0]
        for _ in range(2):
            with pytest.raises(Refusal, match="Cannot save Home: no space left"):
                editor.cancel()
        assert not editor.is_closed and editor.leave()[1:] == ["old new"]
    editor.cancel()
    assert editor.is_closed and (tmp_path / "vault/Home.md").read_text() == "old new"


def test_a_second_escape_leaves_a_draft_when_saving_fails(tmp_path, monkeypatch):
    editor = typist_on(tmp_path, "old").press(" new").editor
    fill_disk(monkeypatch, tmp_path / "vault")
    with pytest.raises(Refusal, match="Esc again"):
        editor.cancel()
    editor.cancel()
    assert editor.is_closed and Typist(Notebook(tmp_path / "vault")).text == "old new"


def on_text(held):
    return Typist(Notebook(None), TextEditing("Mira", "save:1", lambda: held[-1], held.append))


def test_text_that_is_no_file_has_drafts_and_keeps_both_versions():
    held = ["old"]
    on_text(held).press(" mine").editor.tick()
    held.append("theirs")
    on_text(held).editor.cancel()
    assert held[-1] == "theirs\n\n---\n\nold mine" == on_text(held).text


def test_the_gms_own_editor_takes_over_and_hands_back(tmp_path, monkeypatch):
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", "no-such-editor --wait")
    typist = typist_on(tmp_path, "a").press("b")
    with pytest.raises(Refusal, match='"no-such-editor" was not found'):
        typist.press("<ctrl+o>")
    script = "import sys; open(sys.argv[1], 'a').write(' outside\\n')"
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", script]))
    assert typist.press("<ctrl+o>").text == "ab outside\n"
    assert (tmp_path / "vault/Home.md").read_text() == "ab outside\n"
    held = ["a"]
    assert on_text(held).press("b<ctrl+o>").text == held[-1] == "ab outside"
    assert list((tmp_path / "home/drafts").iterdir()) == []


def test_typing_after_a_kill_in_the_gms_own_editor_is_the_newest():
    held = ["old"]
    on_text(held).editor.editing.hand_over().write_text("old outside")
    assert on_text(held).press(" again").text == on_text(held).text == "old outside again"


def test_a_note_that_was_moved_meanwhile_is_saved_and_that_is_said(tmp_path):
    typist = typist_on(tmp_path, "old").press(" new")
    (tmp_path / "vault/Home.md").rename(tmp_path / "vault/Away.md")
    typist.editor.cancel()
    assert "moved or deleted" in typist.said[0]
    assert (tmp_path / "vault/Home.md").read_text() == "old new"


def test_a_note_that_became_unreadable_meanwhile_is_not_overwritten(tmp_path):
    typist = typist_on(tmp_path, "old").press(" new")
    (tmp_path / "vault/Home.md").write_bytes(theirs := b"\0\0\0\x01" * 20)
    typist.editor.cancel()
    assert (tmp_path / "vault/Home.md").read_bytes() == theirs
    assert (tmp_path / "vault/Home (my version).md").read_text() == "old new"


def test_a_box_is_not_ticked_once_another_has_taken_its_line(tmp_path):
    notebook = notebook_of(tmp_path, {"Home": "- [ ] new\n- [ ] oil"})
    with pytest.raises(Refusal, match="has changed"):
        tick(NoteEditing(notebook, "Home.md"), Checkbox("Home.md", 1, "- [ ] oil"))


def test_ticking_a_box_does_not_save_typing_that_was_left_in_a_draft(tmp_path):
    typist_on(tmp_path, "- [ ] oil\n").press("half a thought")
    editing = NoteEditing(Notebook(tmp_path / "vault"), "Home.md")
    with pytest.raises(Refusal, match="never saved"):
        tick(editing, Checkbox("Home.md", 1, "- [ ] oil"))
