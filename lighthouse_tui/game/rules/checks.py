"""What a ruleset must satisfy beyond its types. Each refusal opens with the key at fault."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal, blaming
from lighthouse_tui.game import handlers  # noqa: F401  (importing registers them)
from lighthouse_tui.game.effects import actions_in, check_effect
from lighthouse_tui.game.handlers.dues import REVERSIBLE
from lighthouse_tui.game.handlers.things import check_thing
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, commands_for, commands_in
from lighthouse_tui.game.replay import second_play
from lighthouse_tui.game.results.moves import ANY_METER
from lighthouse_tui.game.results.offers import RESULT_NAMES, result_names
from lighthouse_tui.game.roll.dice import FACTS
from lighthouse_tui.game.roll.grading import GIVEN, LATE, grader_for
from lighthouse_tui.game.roll.setup import option_values
from lighthouse_tui.game.rules.formula import check_formula
from lighthouse_tui.game.rules.rolls import TONES, Move, Option, RollRule
from lighthouse_tui.game.rules.ruleset import CHOICE_KEYS, ChoiceRule, Procedure, Ruleset
from lighthouse_tui.game.sheets.books import foe_template, playbook_sheet
from lighthouse_tui.game.sheets.fields import blank_sheet, sheet_labels
from lighthouse_tui.game.sheets.things import carried_names
from lighthouse_tui.game.sheets.tracks import sheet_values, steady_values
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import PARTY_SHEET, Track, WhenFull
from lighthouse_tui.game.state.value import Named, called
from lighthouse_tui.game.step import Happening
from lighthouse_tui.words import cited, fold, hint, listed

RESERVED_FIELDS = ("name", "items", "notes", "npc", "secret", "count")


_WORD = re.compile(r"[^\W\d][\w-]*")
# A ruleset may have a command of its own in the place of any other.
_ESSENTIAL = ("roll", "choose", "add", "set", "next", "gain", "spend", "outcome", "rules", "attack")


def among(key: str, name: str, names: Sequence[str], what: str) -> None:
    if not name and name not in names:
        raise Refusal(f"{key}: it is missing, and must name one of the {what}.")
    if name not in names:
        raise Refusal(f"{key}: {cited(name)} is not one of the {what}.{hint(name, names)}")


def refers(key: str, name: str, known: Iterable[Named | Track | Option], what: str) -> None:
    among(key, name, [one.name for one in known], what)


def check_ruleset(rules: Ruleset) -> None:
    _check_sheet(rules)
    _check_tracks(rules)
    _check_fighting(rules)
    for place, option in enumerate(rules.options, 1):
        _check_option(rules, option, f"options[{place}]", rules.options[: place - 1])
    for name, group in rules.groups.items():
        if sum(one.usual for one in group) != 1:
            raise Refusal(f"options: exactly one of the group {cited(name)} must be usual.")
    for key, rule in rules.all_rolls.items():
        _check_roll(rules, rule, key)
    for place, choice in enumerate(rules.choices, 1):
        _check_choice(rules, choice, f"choices[{place}]", rules.choices[: place - 1])
    if rules.threats and not any("threat" in one.on for one in rules.choices):
        raise Refusal('threats: no choice has on = ["threat"], so a threat could never be paid.')
    _check_costs(rules)
    _check_books(rules)
    _check_commands(rules)
    _check_effects(rules)
    for place, move in enumerate(rules.moves, 1):
        _check_move(rules, move, f"moves[{place}]", rules.moves[: place - 1])
    for place, stock in enumerate(rules.suggestions, 1):
        for name in stock.choices:
            refers(f"suggestions[{place}].choices", name, rules.choices, "choices")
        if stock.stat and not rules.free_stats:
            refers(f"suggestions[{place}].stat", stock.stat, rules.stats, "stats")


def _check_move(rules: Ruleset, move: Move, key: str, earlier: Sequence[Move]) -> None:
    if called(move.name, earlier):
        raise Refusal(f"{key}.name: {cited(move.name)} is taken by another move.")
    own = (one for one in move.stats if one not in move.values and not one.startswith(ANY_METER))
    _check_stats(rules, own, f"{key}.stats")
    among(f"{key}.roll", move.roll, ["", *(one.name for one in rules.rolls)], "rolls")
    for name, formula in move.values.items():
        with blaming(f"{key}.values.{name}"):
            check_formula(formula, ["stat", *_sheet_names(rules)])
    for name in (*move.results, *move.does):
        among(f"{key}.results", name, rules.roll.names, "results")


def _check_costs(rules: Ruleset) -> None:
    ways = ["help", *(one.name for one in rules.options)]
    own = ["", *(one.name for one in rules.tracks if not one.party)]
    for place, row in enumerate(rules.outcomes.rows, 1):
        key = f"outcomes.rows[{place}]"
        for name in row.unless:
            among(f"{key}.unless", name, ways, "options")
        among(f"{key}.lowers", row.lowers, ["", *rules.groups], "groups of options")
        among(f"{key}.clears", row.clears, own, "characters' tracks")
        if sum(one.until == row.until for one in rules.outcomes.rows) > 5:
            raise Refusal(f"{key}: there are only 5 ratings, and so at most 5 rows.")
    taken = [one.key for one in rules.choices] + [one.key for one in rules.options]
    for one in rules.replies:
        if len(one.reply) != 1 or one.reply not in CHOICE_KEYS or one.reply in taken:
            free = " ".join(key for key in CHOICE_KEYS if key not in taken)
            raise Refusal(f"{one.name}.reply: it must be a letter that no choice has: {free}.")
        taken.append(one.reply)
    for place, thing in enumerate(rules.things, 1):
        grouped = ["", *(one.name for one in rules.options if one.group)]
        among(f"things[{place}].sets", thing.sets, grouped, "options of a group")


def _check_books(rules: Ruleset) -> None:
    _check_formulas(rules.start, "start", ["score"], "scores")
    for place, kind in enumerate(rules.clocks, 1):
        among(f"clocks[{place}].foes", kind.foes, ["", *(o.name for o in rules.tracks)], "tracks")
    blank = blank_sheet(rules.title, rules)
    for place, playbook in enumerate(rules.playbooks, 1):
        with blaming(f"playbooks[{place}].sheet"):
            playbook_sheet(Campaign(), rules, blank, playbook)
    for place, foe in enumerate(rules.foes, 1):
        with blaming(f"foes[{place}].sheet"):
            foe_template(foe, rules)
    for name in () if rules.free_stats else rules.start.among:
        refers("start.among", name, (*rules.stats, *rules.numbers), "stats or numbers")
    lists = ["", "items", *(one.name for one in rules.lists)]
    for pick in (*rules.start.picks, *(one for book in rules.playbooks for one in book.picks)):
        among("picks.into", pick.into, lists, "lists")
    for name, formula in rules.start.worked_out.items():
        fields = [*sheet_labels(rules), *(one.name for one in rules.tracks)]
        among("start.worked_out", name, fields, "sheet's fields")
        with blaming(f"start.worked_out.{name}"):
            check_formula(formula, _sheet_names(rules))


def _check_sheet(rules: Ruleset) -> None:
    if not rules.stats and not rules.free_stats:
        raise Refusal("stats: a game needs at least one stat, or a [free_stats] table.")
    taken = set(RESERVED_FIELDS)
    for key, fields in (
        ("stats", [one.name for one in rules.stats]),
        ("numbers", [one.name for one in rules.numbers]),
        ("pools", [rules.pool_field(one.name) for one in rules.pools]),
        ("lists", [one.name for one in rules.lists]),
        ("tracks", [one.name for one in rules.tracks]),
    ):
        for place, name in enumerate(fields, 1):
            if not {*name}.isdisjoint('=,"“”#'):
                raise Refusal(f'{key}[{place}].name: it cannot have = , # or " in it.')
            if name in taken:
                raise Refusal(f"{key}[{place}].name: {cited(name)} is taken by another field.")
            taken.add(name)
    for place, stat in enumerate(rules.stats, 1):
        if not stat.min <= stat.default <= stat.max:
            raise Refusal(f"stats[{place}].default: it must be from {stat.min} to {stat.max}.")
        if stat.pool:
            refers(f"stats[{place}].pool", stat.pool, rules.pools, "pools")
    if rules.harm_pool or rules.battle or (rules.pools and rules.threats):
        refers("harm_pool", rules.harm_pool, rules.pools, "pools")
    for place, group in enumerate(rules.stat_sets, 1):
        if len(group.stats) != len(rules.stats):
            raise Refusal(f"stat_sets[{place}].stats: it needs {len(rules.stats)} names.")


def _check_tracks(rules: Ruleset) -> None:
    sources: list[Named | Track] = [*rules.stats, *rules.numbers, *rules.pools, *rules.tracks]
    for place, derived in enumerate(rules.derived, 1):
        if any(one.name == derived.name for one in (*rules.stats, *rules.derived[: place - 1])):
            raise Refusal(f"derived[{place}].name: {cited(derived.name)} is taken by a stat.")
        for name in () if rules.free_stats else derived.of:
            refers(f"derived[{place}].of", name, sources, "stats, numbers, pools or tracks")
    for place, track in enumerate(rules.tracks, 1):
        key = f"tracks[{place}]"
        steady = steady_values(Campaign(), rules, PARTY_SHEET)
        _check_formulas(track, key, steady, "max", "start", "unless")
        if track.start == "" or (isinstance(track.start, int) and track.first != track.start):
            raise Refusal(f'{key}.start: it must be from "min" to "max".')

        if track.varies and (track.party or not track.max):
            raise Refusal(f'{key}.varies: it needs a "max", and cannot be the party\'s.')
        if track.when_full and track.direction == "up" and not track.max:
            raise Refusal(f'{key}.when_full: a track with no "max" never fills.')


def _check_stats(rules: Ruleset, names: Iterable[str], key: str) -> None:
    for name in () if rules.free_stats else names:
        refers(key, name, (*rules.stats, *rules.derived), "stats")


def _sheet_names(rules: Ruleset) -> list[str]:
    return [*sheet_values(Campaign(), rules, PARTY_SHEET)]


def _check_formulas(part: object, key: str, known: Iterable[str], *fields: str) -> None:
    for name in fields:
        if not isinstance(text := getattr(part, name), bool | None) and text != "":
            with blaming(f"{key}.{name}"):
                check_formula(text, known)


def _check_roll(rules: Ruleset, rule: RollRule, key: str) -> None:
    steady = [*GIVEN, *option_values(rules, ()), *_sheet_names(rules)]
    steady += [f"clock.{one.name}" for one in rules.clocks]
    facts: list[str] = []
    for place, dice in enumerate(rule.dice, 1):
        own = f"{key}.dice[{place}]"
        if not dice.name.isidentifier() or dice.name in (*GIVEN, *LATE, *facts):
            raise Refusal(f"{own}.name: it must be one word that no other dice or number has.")
        if any(dice.name in (one.name, one.group) for one in rules.options):
            raise Refusal(
                f"{own}.name: an option is called {dice.name} too, so a formula could mean either."
            )
        if dice.fate and dice.explodes:
            raise Refusal(f"{own}.explodes: Fate dice cannot.")
        _check_formulas(dice, own, steady, "count", "sides", "cut", "keep")
        _check_formulas(dice, own, [*steady, dice.name], "void")
        facts += [dice.name, *(f"{dice.name}.{fact}" for fact in FACTS)]
    # Each may use those that are worked out before it.
    for known, name in enumerate(("total", "against", "grade", "shift")):
        _check_formulas(rule, key, [*steady, *facts, *LATE[:known]], name)
    _check_formulas(rule, key, [*steady, *facts, *LATE], "match")
    _check_formulas(rule, key, GIVEN, "help")
    _check_formulas(rule, key, _sheet_names(rules), "due")
    if rule.of not in ("stat", "clock", "number"):
        _check_formulas(rule, key, _sheet_names(rules), "of")
    for place, band in enumerate(rule.bands, 1):
        own = f"{key}.bands[{place}]"
        _check_formulas(band, own, [*steady, *facts, *LATE], "when")
        if band.name and (not _WORD.fullmatch(band.name) or band.name == "threat"):
            raise Refusal(f'{own}.name: it must be one word, and not "threat". A label may be any.')
        if band.name in TONES and band.name != band.result:
            raise Refusal(f"{own}.name: only a result of that tone may be called {band.name}.")
        if band.raises:
            among(f"{own}.raises", band.raises, list(rules.groups), "groups of options")
    _check_ranges(rule, f"{key}.bands")
    if not grader_for(rule).has_target and not 1 <= rule.difficulty <= 5:
        raise Refusal(f"{key}.difficulty: it must be from 1 to 5.")
    lows = [margin.low for margin in rule.margins]
    if lows and (lows[0] != 0 or lows != sorted(set(lows))):
        raise Refusal(f'{key}.margins: "from" must start at 0 and rise.')
    if key == "roll" and (rule.name or rule.of != "stat" or rule.by_party):
        raise Refusal("roll: name, of and by_party are only for the other rolls.")
    _check_stats(rules, rule.stats, f"{key}.stats")
    if any(one.sides == "stat" for one in rule.dice) and "bonus" not in grader_for(rule).needs:
        raise Refusal(f'{key}.total: add "+ bonus" to it, or else a +1 makes a d9 of a d8.')


def _check_ranges(rule: RollRule, key: str) -> None:
    if len({band.key for band in rule.bands}) < len(rule.bands):
        raise Refusal(f"{key}: each result may have only one band. Give the others a name.")
    plain = [band for band in rule.bands if not band.when]
    bands = sorted(plain, key=lambda one: -limits.NUMBER if one.low is None else one.low)
    if not bands:
        raise Refusal(f'{key}: at least one must have no "when", for a roll that meets none.')
    for band in bands:
        if (band.low, band.high) == (None, None) and len(bands) > 1:
            raise Refusal(
                f'{key}: {band.key} would overlap the others. Give it "from", "to" or "when".'
            )
        if band.low is not None and band.high is not None and band.low > band.high:
            raise Refusal(f"{key}: {band.key} runs backwards, {band.span}.")
    for lower, upper in pairwise(bands):
        pair = f"{lower.key} ({lower.span}) and {upper.key} ({upper.span})"
        if lower.high is None or upper.low is None or upper.low <= lower.high:
            raise Refusal(f"{key}: {pair} overlap.")
        if upper.low > lower.high + 1:
            raise Refusal(f"{key}: there is a gap between {pair}.")


def _check_option(rules: Ruleset, option: Option, key: str, earlier: Sequence[Option]) -> None:
    if not all(_WORD.fullmatch(word) for word in filter(None, (option.name, option.group))):
        raise Refusal(f"{key}: its name and its group must be one word each.")
    if any(one.name == option.name for one in earlier):
        raise Refusal(f"{key}.name: {cited(option.name)} is taken by another option.")
    for name in option.excludes:
        refers(f"{key}.excludes", name, rules.options, "options")
    if option.opens:
        refers(f"{key}.opens", option.opens, rules.procedures, "procedures")
    for name in option.rolls:
        among(f"{key}.rolls", name, ["roll", *(one.name for one in rules.rolls)], "rolls")
    for part in ("lowers", "raises"):
        among(f"{key}.{part}", getattr(option, part), ["", *rules.groups], "groups of options")
    _check_formulas(option, key, _sheet_names(rules), "score")
    _check_formulas(option, key, ["face"], "reroll")
    rivals = [one for one in earlier if not one.group or one.group != option.group]
    if option.key and any(o.key == option.key and {*o.rolls} & {*option.rolls} for o in rivals):
        raise Refusal(f"{key}.key: another option has that key.")
    if option.after:
        _check_after(option, key)
    elif option.score or option.reroll or option.names:
        raise Refusal(f"{key}: score, reroll and names need after = true.")
    elif option.usual and not option.group:
        raise Refusal(f"{key}.usual: only one of a group can be usual.")
    elif not re.fullmatch("[A-Z]?", option.key):
        raise Refusal(f"{key}.key: before a roll it must be a capital letter.")


def _check_after(option: Option, key: str) -> None:
    if len(option.key) != 1 or option.key not in CHOICE_KEYS:
        raise Refusal(f"{key}.key: it must be one of the letters {' '.join(CHOICE_KEYS)}.")
    if option.group or option.usual or option.excludes or option.number:
        raise Refusal(f"{key}: group, usual, excludes and number are only for before a roll.")
    if (option.adds or 0) < 0 or (option.adds and option.score):
        raise Refusal(f"{key}.adds: after a roll it must be above 0, and cannot go with score.")
    if not (option.adds or option.score or option.reroll):
        raise Refusal(f"{key}: after a roll it needs adds, score or reroll.")


def _check_effects(rules: Ruleset) -> None:
    play = second_play(Campaign(), rules, Happening(), 0)
    results = result_names(rules, *rules.all_rolls.values())
    starters = {"roll", *(o.name for o in rules.rolls), *(o.name for o in rules.procedures)}
    lasting = commands_for(rules).keys() - REVERSIBLE
    for key, rule in rules.all_rolls.items():
        for part in ("does", "helping", "leading"):
            _checked(play, f"{key}.{part}", getattr(rule, part), starters, RESULT_NAMES, results)
        for place, band in enumerate(rule.bands, 1):
            own, barred = f"{key}.bands[{place}].does", lasting if rule.opens_choice else starters
            found = _checked(play, own, band.does, barred, RESULT_NAMES, results)
            if rule.opens_choice and any("d" in texts.get("amount", "") for _, texts in found):
                problem = "it cannot throw dice, since a regrade could not take them back."
                raise Refusal(f"{own}: {problem}")
    for place, pool in enumerate(rules.pools, 1):
        key = f"pools[{place}].when_empty"
        _checked(play, key, pool.when_empty, starters, (), ["excess", "emptied"])
    for place, option in enumerate(rules.options, 1):
        for part in ("does", "hostile"):
            key = f"options[{place}].{part}"
            _checked(play, key, getattr(option, part), starters, RESULT_NAMES, results)
    for place, track in enumerate(rules.tracks, 1):
        key, effect = f"tracks[{place}].when_full.does", (track.when_full or WhenFull()).does
        later = [one.name for one in rules.tracks[place - 1 :]]  # so that no two fill each other
        for command, texts in _checked(play, key, effect, starters, (), ["excess"]):
            if command.name == "gain" and "…" not in texts["track"]:
                among(key, fold(texts["track"]), later, "tracks listed from it on")
    for place, procedure in enumerate(rules.procedures, 1):
        later = [one.name for one in rules.procedures[place - 1 :]]
        _check_procedure(play, procedure, f"procedures[{place}]", later)
    for place, choice in enumerate(rules.choices, 1):
        key = f"choices[{place}]"
        _check_formulas(choice, key, [*results, *_sheet_names(rules)], "room", "free")
        _check_procedure(play, choice, key, (), results)
    for place, move in enumerate(rules.moves, 1):
        for effects in move.does.values():
            for effect in [effects] if isinstance(effects, str) else effects:
                _checked(play, f"moves[{place}].does", effect, (), RESULT_NAMES, results)
    for after in (one for edition in rules.editions for one in edition.after):
        _check_formulas(after, "editions.after", _sheet_names(rules), "when")
        _checked(play, "editions.after.does", after.does, (), RESULT_NAMES, results)
    for place, thing in enumerate(rules.things, 1):
        with blaming(f"things[{place}]", "."):
            check_thing(play, thing)


def _checked(
    play: Play, key: str, effect: str, barred: Collection[str], *known: Collection[str]
) -> list[tuple[Command, dict[str, str]]]:
    """Run `check_effect`, refuse the `barred` commands too, and blame `key` for any fault."""
    with blaming(key):
        found = check_effect(play, effect, *known)
        for name in (one.name for one, _ in found if one.name in barred):
            raise Refusal(f"it cannot {name} here, since that might never end or be taken back.")
    return found


def _check_procedure(
    play: Play, rule: Procedure, key: str, barred: Collection[str], results: Sequence[str] = ()
) -> None:
    """Check a procedure or, with the names of the `results` that it answers, a choice."""
    rules, sheet = play.rules, _sheet_names(play.rules)
    asked = [one.name for one in rule.asks]
    values = [*asked, *results]
    for ask in rule.asks:
        parts = [*ask.of, *carried_names(rules), *(["given"] if ask.kind == "thing" else [])]
        values += [*ask.of, *(f"{ask.name}.{part}" for part in parts)]
    _check_formulas(rule, key, [*values, *sheet], "when")
    _check_formulas(rule, key, sheet, "due")
    for at, ask in enumerate(rule.asks, 1):
        own, is_taken = f"{key}.asks[{at}]", asked.count(ask.name) > 1
        if is_taken or ask.name in ("self", "on", "dice") or not ask.name.isidentifier():
            raise Refusal(f"{own}.name: it must be one word that nothing else has.")
        for name in filter(None, (ask.shows, ask.into)):
            refers(own, name, rules.lists, "lists")
        if ask.kind == "stat":
            groups = [f"group.{one.group}" for one in rules.stats]
            _check_formulas(ask, own, [*groups, *sheet], "default")
        if ask.kind == "number":
            _check_formulas(ask, own, [*values, *sheet], "default", "max")
    asked += ["group" for one in rule.asks if one.kind == "stat"]
    asked += ["bearer" for one in rule.asks if one.kind == "outcome" and results]
    with blaming(f"{key}.tells"):
        wordings = actions_in(rule.tells)
        for text in (text for one in wordings for text in (one.guard, *one.formulas) if text):
            check_formula(text, [*values, *sheet])
    for name in (name for one in wordings for name in one.names):
        among(f"{key}.tells", name, asked, "things that it asks for")
    names = [*asked, *(RESULT_NAMES if results else ())]
    flags = [one.name for one in rule.asks if one.kind == "flag"]
    _checked(play, f"{key}.does", rule.does, barred, names, values, flags)


def _check_commands(rules: Ruleset) -> None:
    """Check the commands that rolls, procedures, kinds of clock and options after a roll add."""
    commands = commands_in(rules)
    words = Counter(
        o.name.split()[0]
        for o in commands
        if o.is_games_own or not o.is_step or o.name.split()[0] in _ESSENTIAL
    )
    after = [one if one.after else None for one in rules.options]
    for key, parts in (
        ("rolls", rules.rolls),
        ("procedures", [None if one.each else one for one in rules.procedures]),
        ("clocks", rules.clocks),
        ("options", after),
    ):
        for place, part in enumerate(parts, 1):
            if part and (words[part.name] != 1 or not _WORD.fullmatch(part.name)):
                raise Refusal(
                    f"{key}[{place}].name: it must be one word that is not a command yet."
                )
    for command in commands:
        typed = Counter(
            one.word
            for one in command.params
            if one.style in ("flag", "field") and one.name != "pierces"
        )
        if taken := [word for word, count in typed.items() if count > 1]:
            key = "roll.bands" if command.name == "move" else "options"
            raise Refusal(f"{key}: {command.name} has an option called {cited(taken[0])} already.")
    for key in ("rolls", "procedures", "clocks"):
        for place, one in enumerate(getattr(rules, key), 1):
            if not re.fullmatch("[A-Z]?", one.key):
                raise Refusal(f"{key}[{place}].key: it must be a capital letter.")


def _check_fighting(rules: Ruleset) -> None:
    attack, battle = rules.attack, rules.battle
    if rules.initiative and not rules.free_stats:
        refers("initiative", rules.initiative, rules.stats, "stats")
    for place, one in enumerate(rules.opposed, 1):
        _check_stats(rules, (*one.stats, *one.best_of), f"opposed[{place}]")
        if one.option:
            refers(f"opposed[{place}].option", one.option, rules.options, "options")
    if rules.armor:
        refers("armor", rules.armor, rules.numbers, "numbers")
    for name in attack.hits if attack else ():
        among("attack.hits", name, [*rules.roll_named("attack").names, *TONES], "results")
    for name in battle.openings if battle else ():
        among("battle.openings", name, [*rules.roll.names, *TONES], "results")
    if rules.threat_pool:
        refers("threat_pool", rules.threat_pool, rules.pools, "pools")
    if attack and attack.roll:
        refers("attack.defence", attack.defence, rules.numbers, "numbers")
        if not attack.kinds:
            raise Refusal("attack.kinds: an attack with a roll of its own needs at least one kind.")
        for place, kind in enumerate(attack.kinds, 1):
            refers(f"attack.kinds[{place}].stat", kind.stat, rules.stats, "stats")
    elif attack and attack.harm:
        refers("attack.harm", attack.harm, rules.numbers, "numbers")
    if attack:
        refers("harm_pool", rules.harm_pool, rules.pools, "pools")
        sheet = _sheet_names(rules)
        _check_formulas(attack, "attack", [*sheet, *(f"target.{one}" for one in sheet)], "adds")
        for name in attack.moves:
            among("attack.moves", name, [one.name for one in rules.moves], "moves")
    if battle:
        for place, drop in enumerate(battle.drops, 1):
            refers(f"battle.drops[{place}].pool", drop.pool, rules.pools, "pools")
        if any(lower.high >= upper.high for lower, upper in pairwise(battle.drops)):
            raise Refusal('battle.drops: "to" must rise.')
        if rules.list_giving("power"):
            refers("battle.power_pool", battle.power_pool, rules.pools, "pools")


def _spelled_out(rules: Ruleset, choice: ChoiceRule) -> list[str]:
    """The results that a choice is offered on, with a tone as all the results that have it."""
    bands = [band for rule in (rules.roll, *rules.rolls) for band in rule.bands]
    return [*dict.fromkeys([*choice.on, *(band.key for band in bands if band.result in choice.on)])]


def _check_choice(
    rules: Ruleset, choice: ChoiceRule, key: str, earlier: Sequence[ChoiceRule]
) -> None:
    if choice.name == "skip" or not re.fullmatch(r"[\w-]+", choice.name):
        raise Refusal(f'{key}.name: it must be one word, and not "skip".')
    if len(choice.key) != 1 or choice.key not in CHOICE_KEYS:
        raise Refusal(f"{key}.key: it must be one of the letters {' '.join(CHOICE_KEYS)}.")
    results = [name for rule in (rules.roll, *rules.rolls) for name in rule.names]
    for name in choice.on:
        among(f"{key}.on", name, [*dict.fromkeys([*results, *TONES, "threat"])], "results")
    for name in choice.rolls:
        among(f"{key}.rolls", name, [one.name for one in rules.rolls], "further rolls")
    among(f"{key}.lowers", choice.lowers, ["", *rules.groups], "groups of options")
    if choice.keeps_open and "threat" in choice.on:
        raise Refusal(f"{key}.keeps_open: a threat stays open until it is paid, and no longer.")
    keys_after = [one.key for one in rules.options if one.after]
    if choice.key in keys_after and choice.on != ("threat",):
        raise Refusal(f"{key}.key: an option after the roll has that key.")
    for other in earlier:
        shared = [
            name for name in _spelled_out(rules, choice) if name in _spelled_out(rules, other)
        ]
        if {*(other.rolls or [""])}.isdisjoint(choice.rolls or [""]):
            shared = []
        if other.name == choice.name and (
            shared
            or (other.leaves, [o.name for o in other.asks])
            != (choice.leaves, [o.name for o in choice.asks])
        ):
            raise Refusal(f"{key}.name: {cited(choice.name)} is taken by another choice.")
        if other.key == choice.key and shared:
            raise Refusal(f"{key}.key: {other.name} has that key on {listed(shared, 'and')}.")
