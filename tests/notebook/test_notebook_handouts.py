"""What a handout leaves out, what it keeps, and what it is called."""

from pathlib import Path
from random import Random

import msgspec
import pytest

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.handout_text import HandoutText, TextRun, plain_text
from lighthouse_tui.markdown import source
from lighthouse_tui.notebook.folder import Folder
from lighthouse_tui.notebook.handouts import make_handout
from lighthouse_tui.notebook.note import Note
from lighthouse_tui.notebook.notebook import Notebook
from lighthouse_tui.open_campaign.pictures import with_kept_pictures
from tests.notebook.test_notebook_folder import notebook_of

EMPTY = Notebook(None)
HIDING_PLACES = [
    "> [!secret] Zz\n> Zz",
    "> [!SECRET]- Zz\nZz runs on",
    ">[!Secret|wide]+\n>\n> # Zz\n> - Zz\n> > [!note] Zz\n>\n> Zz",
    "> [!note]\n> > [!secret]\n> > Zz\n>\n> shown",
    "> shown\n> [!secret]\n> Zz\n>\n> Zz",
    "- item\n  > [!secret]\n  > Zz",
    "- > [!secret]\n  > Zz",
    "\t> [!secret]\n\t> Zz",
    "> [!secret]: Zz\n>\n> Zz",
    "> [!secret] a | b\n> -|-\n> Zz | Zz",
    "> **[!secret]** Zz\n>\n> Zz",
    "> [!secret]\n> # Zz\n%%Zz%%\n> Zz",
    "> %%Zz%% [!secret]\n>\n> Zz",
    "%%Zz%%> [!secret]\n>\n> Zz",
    "> [!secret]\n> ```\n> Zz\n> ```\n> ![[Zz other]]",
    "[!secret] Zz\nZz",
    "\x1b[31mSecret:\x1b[0m Zz",
    "## \x1b[1mGM notes\x1b[0m\nZz\n\n## Shown",
    "%%Zz\n\n# Zz\n```\nZz%%",
    "<!-- Zz\n\nZz -->",
    "it`s %%Zz%% it`s",
    "`%%` %%Zz%%",
    "```\n%%\n```\n%%Zz%%",
    "``` %% Zz\nZz %%\n```",
    "~~~text <!--\nZz\n-->\n~~~",
    "```statblock\nhp: Zz\n```\n\n```some-new-plugin\nZz\n```",
    "```ad-secret\nZz\n```",
    "```dataview\nFROM Zz\n```",
    '<span style="display: none">Zz</span> <script>Zz</script> <div hidden>\n\nZz\n\n</div>',
    '<a href="Zz" title="Zz">a</a> <img src="Zz.png" alt="Zz"> <x-y z="Zz">Zz</x-y>',
    '[[Zz|a]] [[Zz/Inn]] [a](Zz.md "Zz") [a](Zz 2.md) [a](file:///Zz) [a][r]\n\n[r]: Zz "Zz"',
    "![[Zz.png]] ![Zz](Zz/Zz.jpg 'Zz') ![[Zz.pdf]] ![[Zz missing]] `dice: [[Zz^t]]` `= [[Zz]].a`",
    "[//]: # (Zz)",
    "a | b\n-|-\n[[Zz|a]] | %%Zz | Zz%% ![[Zz other]]",
    "# Head %%Zz%% ^Zz",
    "![[Zz inner]]",
    "![[Zz inner#^in]] ![[Zz inner#Zz under]] ![[Zz inner#Open]]",
    "> [!gm]\n> Zz\n\n> [!DM] Zz\n\n> [!spoiler]+\n> Zz\n\n> [!some-new-kind]\n> Zz",
    "> [!note]- Zz\n> Zz\n\n> [!info|gm]\n> Zz\n\n> [!warning] GM only\n> Zz",
    "> shown\n> [!gm]\n> Zz\n>\n> Zz",
    "> [!gm]\n> Zz\n> [!note] Zz\n>\n> Zz",
    "> [!secret]\n> Zz[^Zz]\n\n[^Zz]: Zz[^Zz2]\n\n    Zz\n\n[^Zz2]: Zz\nZz",
    "a[^Zz3] b[^Zz4]^[Zz]\n\n[^Zz3]: shown %%Zz%%\n\n> [!secret]\n> [^Zz4]: Zz",
    "[^Zz five]: Zz",
    '<section class="secret" id="Zz"><section>Zz</section>\n\n# Zz\n\nZz</section>',
    "<div hidden><div>Zz</div>Zz</div> <span class=gm-only>Zz</span> <gm>Zz</gm>",
    '<span style="color: transparent">Zz</span> <div style="opacity:0">Zz</div>',
    '<p data-visibility="a>b">Zz</p> <div class="new-thing">\n\nZz\n\n</div>',
    "<details>\n<summary>Zz</summary>\n\n- Zz\n</details>",
    "it`s <span class=secret>Zz`Zz</span>",
    "<!-- gm-only -->\n## Zz\n- Zz\n<!-- /gm-only -->",
    "%% GM only %%\nZz\n%% spoiler %%\nZz\n%% /spoiler %%\nZz\n%% end GM only %%",
    "<!-- start: secret; party --> Zz <!-- end: secret --> <!--DM_START-->Zz<!--DM_END-->",
    "<!-- gm-only: until Zz -->\n```\n<!-- /gm-only -->\n```\nZz\n<!-- /gm-only -->",
    "%% Begin Waypoint %%\n- [[Zz]]\n\n%% End Waypoint %%",
    "[gm]Zz\n\nZz[/gm] [spoiler=Zz]Zz[/spoiler] {% secret %}Zz{% endsecret %}",
    "::: secret\nZz\n\n::: Zz\nZz\n:::\nZz\n:::",
    "{{note\nZz\n\nZz\n}} <% Zz %> {>>Zz<<} @UUID[Actor.Zz]{Zz} $$Zz$$",
    "a ||Zz|| b >!Zz!< c\n\n>! Zz\n>\n> Zz",
    "a (Zz:: [[Zz]] (Zz)) [Zz:: Zz] b #Zz/Zz **#Zz**\n**Zz name**:: Zz\n- Zz:: Zz",
    "`VIEW[{Zz}]` `$= Zz` `encounter: 2: Zz` `button-Zz` `=\nZz`",
    "```ad-note\nZz\n```\n\n```md\nZz\n```\n\n```\nGM: Zz\n```\n\n    [[Zz|a]]",
    "[[Inn#Zz]] [[#^Zz]] [[Zz.pdf]] [a](Zz) [a](Zz Zz) [a][Zz] ![a](Zz Zz) [[Zz|a] b",
    "[[a]](Zz.md) [[Zz|the\nstranger]]",
    "## [!secret] Zz\nZz\n### Zz\nZz\n\n---\nZz\n# Open",
    "## 📝 GM Notes\nZz\n## Secrets & Rumours\nZz\n## Zz #gm\nZz\n# Open",
    "## Zz (DM only)\nZz\n## Zz %%secret%%\nZz\n## Zz {.secret}\nZz\n# Open",
    "## Spoilers\n<div class=x>\n\n# Zz\n\n</div>\n\nZz\n# Open",
    "- [!secret] Zz\n  - Zz\n\n    Zz\n- Zz #secret\n  - Zz\n- **Secret**: Zz\n\t- Zz",
    "**GM notes**\n\nZz\n\n- Zz\n\n---",
    "<h2>GM notes</h2>\n\nZz\n\n# Open",
    "Shown. GM note: Zz\nZz\n\nShown (DM: Zz)\n\nZz (secret)\n\n[GM] Zz",
    "Secrets: Zz\n- Zz\n- Zz\n\n[!secret] Zz:\n\n1. Zz\n\n2. Zz",
    "| a | Truth |\n|-|-|\n| b | Zz |\n| Secret | Zz |\n| Zz #gm | Zz |\n| c | Zz | Zz |",
    "| a | b |\n|-|-|\n| c. In truth: Zz | Zz |\n| [!secret] Zz | Zz |\n| d | e | Zz |",
    "| a | b |\n|-|-|\n| Zz | GM only |",
    "![[Zz tagged]] ![[Zz GM notes]] ![[Zz headed]]",
    "> [!secret]\n" + "> Zz words\n" * 600,
]
OTHERS = {
    "Zz other": "Zz",
    "Zz tagged": "---\ntags: [npc, gm-only]\n---\nZz",
    "Zz GM notes": "Zz",
    "Zz headed": "# Zz headed\nShown",
    "Zz inner": "---\na: Zz\n---\n# Open\n%%Zz%%\n> [!secret]\n> ## Zz under\n> Zz ^in",
}


def handed_out(notebook, text):
    made = make_handout(notebook, Note(text, "Note.md")).text
    nowhere = Path("nowhere")  # so that no picture is found
    return msgspec.json.encode(with_kept_pictures(made, Folder(nowhere), nowhere)[0]).decode()


@pytest.mark.parametrize("hiding", HIDING_PLACES, ids=range(len(HIDING_PLACES)))
def test_a_handout_leaves_out_what_is_the_gms(tmp_path, hiding):
    text = f"---\nkey: Zz\n---\nBefore\n\n{hiding}\n\nAfter"
    stored = handed_out(notebook_of(tmp_path, OTHERS), text)
    assert "Zz" not in stored and "Before" in stored and "After" in stored


@pytest.mark.parametrize(
    "text",
    [
        "\n\n---\nkey: Zz\n---\nShown",
        "\ufeff---\nkey: Zz\n\nShown",
        "Shown %% Zz\n\nZz",
        "Shown\n<!-- gm-only -->\nZz\n\n# Zz",
        "<!-- gm olny -->\nZz\n<!-- /gm-only -->\nShown",
        'Shown <div class="secret">\n\nZz',
        "Shown <secret>\n\nZz",
        "Shown\n\n<div hidden>\n\nZz",
        "Shown 50%% off\n\n> [!secret]\n> Zz %%Zz%% Zz\n> Zz",
        "Shown\n```\ncode\n\n> [!secret]\n> Zz\n\n%%Zz%%",
    ],
)
def test_what_was_never_closed_is_still_left_out(text):
    stored = handed_out(EMPTY, text)
    assert "Zz" not in stored and "Shown" in stored


def test_hiding_places_hold_side_by_side(tmp_path):
    notebook, rng = notebook_of(tmp_path, OTHERS), Random(1)
    for _ in range(200):
        text = "\n\n".join(["Shown", *rng.sample(HIDING_PLACES[:-1], 4)])
        assert "Zz" not in handed_out(notebook, text), text


def test_a_handout_is_stored_as_json_and_keeps_its_shape(tmp_path):
    letter = "# Top\nNo.\n## Letter\n**Dear** [[Bo]],\n\n- ![[Verse]]\n- two\n## Later\nNo."
    notebook = notebook_of(tmp_path, {"Post": letter, "Verse": "> [!quote] Song\n> La"})
    handout = make_handout(notebook, *notebook.find_part("post#letter")).text
    assert msgspec.json.decode(msgspec.json.encode(handout), type=HandoutText) == handout
    assert handout.title == "Letter"
    assert handout.blocks[1].runs == (TextRun("Dear", ("bold",)), TextRun(" Bo,"))
    assert plain_text(handout.blocks) == "Letter\nDear Bo,\n\n– │ Song\n  │ La\n– two"


def test_a_handout_that_is_too_long_is_refused():
    with pytest.raises(Refusal, match="The limit is 100,000"):
        handed_out(EMPTY, "word " * 21_000)


def words_handed(text, place="", put_back=()):
    return plain_text(make_handout(EMPTY, Note(text, "Note.md"), place, "", put_back).text.blocks)


@pytest.mark.parametrize(
    ("written", "given"),
    [
        ("## The secret garden\nI have a secret. It is hidden: guess!", None),
        ("Room #3 is 2 < 3, a --> b, [sic] and 50% off. Truth be told: no.", None),
        ("| a | b |\n|-|-|\n| 1 | Keep a secret |", "a | b\n1 | Keep a secret"),
        ("[![a](b.png)](c.md) Map", "[picture] Map"),
        ("Stress [ ][x][ ]", None),
        ("a %%secret%% b %% GM: he lies %% c", "a b c"),
        ("> [!readaloud]\n> Cold.\n\n> [!quote]+ Song\n> La", "│ Cold.\n\n│ Song\n│ La"),
        ('<div class="description"><p>Cold <b>air</b>.</p></div>', "Cold air."),
        ("Dear <name>, take `2d6` or `the key`.", "Dear, take 2d6 or the key."),
        ("```\n +--+\n |  |\n```", " +--+\n |  |"),
        ("a[^x] b[^y][^x]\n\n[^y]: two\n[^x]: one", "a¹ b²¹\n\n¹ one\n² two"),
        ("1. [!secret] x\n2. a\n3. x #gm\n4. b", "1. a\n2. b"),
        ("a\n<!-- gm-only -->\n- x\n<!-- /gm-only -->\nb", "a\nb"),
        ("| a | GM | b |\n|-|-|-|\n| 1 | x | 2 |", "a | b\n1 | 2"),
        ("## GM notes\nx\n## Yard\nHens", "Yard\nHens"),
    ],
)
def test_plain_prose_is_kept(written, given):
    assert words_handed(written) == (given or written.removeprefix("## "))


def test_a_note_that_is_called_a_secret_can_be_asked_for_by_that_name():
    note = Note("# Secret letter\nCome at dusk.", "Secret letter.md")
    assert "dusk" in plain_text(make_handout(EMPTY, note).text.blocks)


@pytest.mark.parametrize("secret", ["%%Zz%%", "<b class=x>Zz</b>", "`%%` #Zz"])
def test_a_secret_is_found_wherever_a_long_search_pauses(monkeypatch, secret):
    monkeypatch.setattr(source, "_SEARCHED_AT_A_TIME", 10)
    monkeypatch.setattr(source, "_LONGEST_MARK", 12)
    for before in range(1, 45):
        assert words_handed(f"{'a' * before} {secret} b") == f"{'a' * before} b"


CRYPT = """\
One. ^one
Two. ^two

Aside.
> Stair.
>
> Water.

^quote

- Outer
  - Inner ^inner
    - Child
  - Next

> [!quote]
> First.
>
> Last. ^last

## GM notes
### Under
Zz ^deep

## Cited
Words[^a]

## Cited
Again.

[^a]: Footnote.
"""


@pytest.mark.parametrize(
    ("place", "given"),
    [
        ("^one", "One."),
        ("^two", "Two."),
        ("^quote", "│ Stair.\n│\n│ Water."),
        ("^inner", "– Inner\n  – Child"),
        ("^last", "│ First.\n│\n│ Last."),
        ("^deep", ""),
        ("Under", ""),
        ("Cited", "Cited\nWords¹\n\n¹ Footnote."),
        ("Cited (2)", "Cited\nAgain."),
    ],
)
def test_a_block_or_a_section_comes_without_its_neighbours(place, given):
    assert words_handed(CRYPT, place) == given


def test_each_part_that_is_left_out_is_listed_and_can_be_put_back():
    text = (
        "---\nage: 40\n---\nKind (mood:: sour).\n\n> [!gm] Why\n> He lies.[^a] %%Often.%%\n\n"
        '<span class="secret">Rich.</span>\n\n[^a]: Ask Bo.'
    )

    def parts(*put_back):
        return make_handout(EMPTY, Note(text, "Note.md"), put_back=put_back).parts

    assert [(one.why, one.words) for one in parts()] == [
        ("Properties", "age: 40"),
        ("Field", "(mood:: sour)"),
        ("Secret", "Why He lies.[^a] Often."),
        ("Secret", "Rich."),
        ("Footnote", "Ask Bo."),
    ]
    properties, field, callout, span, footnote = (one.key for one in parts())
    assert words_handed(text) == "Kind."
    assert words_handed(text, put_back=[properties, field]) == "age: 40\nKind (mood:: sour)."
    assert words_handed(text, put_back=[span, footnote]) == "Kind.\n\nRich.\n\n¹ Ask Bo."
    assert words_handed(text, put_back=[callout]) == "Kind.\n\n│ Why\n│ He lies.¹\n\n¹ Ask Bo."
    (comment,) = (one.key for one in parts(callout) if one.why == "Comment")
    assert "He lies.¹ Often." in words_handed(text, put_back=[callout, comment])
    assert "gm" not in str(make_handout(EMPTY, Note(text, "Note.md"), put_back=[callout]).text)


WORDS = ["Zz", "灯", "*", "**", "_", "~~", "==", "[[Zz other]]", "![[Zz other]]", "[a](b.md)", "#x"]
WORDS += ["2d6", "[^shown]", "[^own]", "GM: x", "<b>x</b>", "`x`", "(k:: v)", "Secret", "\\*", "&"]
BLOCKS = ["{}", "{}\n{}", "#### {}", "- {}\n  - {}", "7. {}", "> {}", "| {} |\n|-|\n| {} |", "***"]
BLOCKS += ["```\n{}\n```", "[^own]: {}", "[maybe]: Zz.md", "> [!note] {}", "**GM notes**"]
# "W" is filled with words and "B" with blocks, each line after the margin that "B" has.
SECRETS = [
    "Open %%W%% open.",
    "Open <!-- W\n\nW --> open.",
    'Open <span class="secret">W</span> open.',
    "Open (key:: W) open.",
    "Open ||W|| open.",
    "Open.\nkey:: W\nOpen.",
    "Open. [!secret] W",
    "| Open | Open |\n|-|-|\n| open %%W%% | open |",
    "| Open | GM |\n|-|-|\n| open | W |",
    "> [!secret] W\n> B",
    "> [!note]- W\n> B",
    "> Open.\n>\n> > [!gm]\n> > B\n>\n> Open.",
    "1. Open\n2. [!secret] W\n\n   B\n3. Open",
    "Open.\n<!-- gm-only -->\nB\n\n<!-- /gm-only -->\nOpen.",
    '<section class="secret">\n\nB\n\n</section>',
    "## [!secret] W\nB\n## Open",
    "```statblock\nW\n```",
]
OPEN = [
    "Open *words* and [maybe].[^shown]",
    "## Open",
    "- Open\n- open",
    "> Open",
    "![[Zz headed]]",
]


def filled(template, rng):
    def words():
        return " ".join(["Zz", *rng.choices(WORDS, k=rng.randrange(6)), "Zz"])

    lines = []
    for line in template.split("\n"):
        if line.endswith("B"):
            blocks = (one.format(words(), words()) for one in rng.choices(BLOCKS, k=3))
            lines += [line[:-1] + one for one in "\n\n".join(blocks).split("\n")]
        else:
            lines.append(line.replace("W", words()))
    return "\n".join(lines)


def test_notes_that_differ_only_in_their_secrets_give_the_same_handout(tmp_path):
    notebook, rng = notebook_of(tmp_path, OTHERS), Random(1)
    for _ in range(300):
        parts = ["---\nkey: W\n---\nOpen.", *rng.choices(SECRETS + OPEN, k=5), "[^shown]: Open"]
        one, other = (filled("\n\n".join(parts), rng) for _ in range(2))
        handout = handed_out(notebook, one)
        assert handout == handed_out(notebook, other), f"{one}\n=====\n{other}"
        prose = one.removesuffix("[^shown]: Open").lower()
        assert "Zz" not in handout and handout.lower().count("open") >= prose.count("open"), one
