"""The markup that a handout lets through, and the words that mark prose as the GM's."""

import re

from lighthouse_tui.markdown.blocks import Container, MarkdownBlock
from lighthouse_tui.markdown.document import plain_words

# Kinds of callout, classes of HTML and names of markers that are meant to be seen.
_FOR_PLAYERS = re.compile(
    r"read[ -]?aloud|boxed(?:[ -]?text)?|description|flavou?r|narration|handout|letter|public"
    r"|players?(?:[ -]facing)?|quote|cite|note|highlight|dropcap|cent(?:er|re)"
)
_OBSIDIAN_CALLOUT = re.compile(
    r"abstract|summary|tldr|info|tip|hint|important|success|check|done|question|help|faq"
    r"|warning|caution|attention|failure|fail|missing|danger|error|example"
)
_PLAIN_TAG = re.compile(
    r"[abipsuq]|br|hr|img|div|span|font|center|small|big|su[bp]|em|strong|del|mark|kbd|cite"
    r"|[uod]l|li|d[dt]|h[1-6]|t[dhr]|table|thead|tbody|blockquote|section|summary|pre"
)
_ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*("[^"]*"|'[^']*'|\S+))?""")
_PLAIN_ATTRIBUTE = re.compile(
    r"href|src|alt|title|target|rel|lang|dir|v?align|width|height|face|size|(?:col|row)span|start"
)
_SEEN_COLOUR = r"(?!transparent|white|#f{3}|rgba|hsla)[^;]+"
_PLAIN_STYLE = re.compile(
    rf"(?:\s*(?:(?:text-align|font-(?:weight|style|family))\s*:[^;]*|color\s*:\s*+{_SEEN_COLOUR});?)*"
)
# Code of any other kind may be a plugin's: an NPC's numbers, or a query that names other notes.
_PLAIN_LANGUAGE = re.compile(r"|te?xt|plain(?:text)?|ascii|console|shell|(?:ba)?sh|log")
_MARKUP_IN_CODE = re.compile(r"%%|<[!%/a-zA-Z]|\[[\[!^]|\]\(|::|\{[{%]|(?<!\S)#[^\W\d]|[\ufdd0`]")
_PLAIN_CODE_SPAN = re.compile(r"(?!button-)[\w\s,.'’\"!?+−–-]+|dice: ?[\w\s+*%-]+(?:\|\w+)*")

_GM = r"gm|dm|(?:game|dungeon)[ -]?master"
_OTHER_GM = r"keeper|referee|judge|warden|mc|narrator|storyteller"
_GM_ONLY = (
    rf"(?:{_GM})s?(?:only|notes?|secrets?)?|(?:{_OTHER_GM})(?:['’]?s)?[ -](?:only|notes?|eyes)"
)
_IN_EVERY_LABEL = (
    *("secret", "spoiler", "hidden", "hide", "private", "truth", "really", "behind the", "for me"),
    *("not for", "gm", "dm", "master", "only", "note", "eyes"),
)
_SECRET_LABEL = re.compile(
    rf"\b(?:{_GM_ONLY}|spoilers?|(?<!of )secrets(?! of)|not for (?:the )?players)\b(?!['’]s guide)"
    r"|^\W*(?:secrets?|hidden)\b|\bsecret\W*$|[(\[]!?(?:secret|hidden|private)[)\]]"
    r"|^\W*(?:private(?: notes?)?|(?:the |in )?truth|for me|what really happened"
    r"|behind the (?:screen|scenes))\W*$"
)
_SECRET_NAME = re.compile(rf"\b(?:{_GM_ONLY}|secrets?|spoilers?|hidden|hide|private)\b")


def may_be_labelled(markdown: str) -> bool:
    """A quick test for any word of a secret label, which spares most blocks the slower tests."""
    return any(map(markdown.lower().__contains__, _IN_EVERY_LABEL))


def is_secret_label(markdown: str) -> bool:
    """Whether a heading or a title is one like "GM notes". "The secret garden" is not."""
    return may_be_labelled(markdown) and bool(_SECRET_LABEL.search(plain_words(markdown).lower()))


def secret_word_in(name: str) -> str:
    """The word that makes a tag's, a marker's or a class's name the GM's, if it has one."""
    found = _SECRET_NAME.search(name.lower().replace("_", " "))
    return found[0] if found else ""


def is_for_players(name: str) -> bool:
    return bool(_FOR_PLAYERS.fullmatch(name))


def is_open_kind(kind: str) -> bool:
    return is_for_players(kind) or bool(_OBSIDIAN_CALLOUT.fullmatch(kind))


def is_open_callout(callout: Container) -> bool:
    is_folded = callout.label.endswith("-")
    return is_open_kind(callout.callout_kind) and not (is_folded or secret_word_in(callout.label))


def is_plain_html(tag: str, attributes: str) -> bool:
    pairs = _ATTRIBUTE.findall(attributes.lower())
    return bool(_PLAIN_TAG.fullmatch(tag)) and all(
        _is_plain_attribute(name, value.strip("\"'").strip()) for name, value in pairs
    )


def _is_plain_attribute(name: str, value: str) -> bool:
    match name:
        case "class":
            return all(map(is_for_players, value.split()))
        case "style":
            return bool(_PLAIN_STYLE.fullmatch(value))
        case "color":
            return bool(re.fullmatch(_SEEN_COLOUR, value))
    return bool(_PLAIN_ATTRIBUTE.fullmatch(name))


def is_plain_code(block: MarkdownBlock) -> bool:
    """Whether players may see a block of code. It is not sifted, so any markup keeps it all out."""
    if not _PLAIN_LANGUAGE.fullmatch((block.info or "").strip().lower()):
        return False
    labels = (line.partition(":")[0] for line in block.lines)
    return not (_MARKUP_IN_CODE.search(block.text) or any(map(is_secret_label, labels)))


def is_plain_code_span(code: str) -> bool:
    return bool(_PLAIN_CODE_SPAN.fullmatch(code))
