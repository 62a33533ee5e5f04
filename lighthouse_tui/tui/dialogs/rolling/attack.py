"""Setting up an attack: a roll, with a target and something to hurt them with."""

from collections.abc import Mapping, Sequence
from functools import partial
from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace

from lighthouse_tui.dice.notation import parse
from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms import roll as forms
from lighthouse_tui.game.registry import Given
from lighthouse_tui.game.roll.asked import Defence
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.tui.dialogs.context import DialogContext
from lighthouse_tui.tui.dialogs.dialog import DIGITS
from lighthouse_tui.tui.dialogs.form import Field, Values, ask
from lighthouse_tui.tui.dialogs.keys import KeyTable
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.tui.dialogs.rolling.roll import RollDialog
from lighthouse_tui.tui.listing import seated
from lighthouse_tui.tui.parts import chip
from lighthouse_tui.tui.text import Line, flow
from lighthouse_tui.words import whole_number


class AttackDialog(RollDialog):
    keys = KeyTable("Setting up an attack", last=RollDialog.keys)

    def __init__(
        self,
        context: DialogContext,
        given: Mapping[str, Any] = {},
        marked: Sequence[Character] = (),
    ) -> None:
        assert context.rules.attack
        self._rule, self._is_earlier = context.rules.attack, bool(given)
        self._rolls_damage = not self._rule.harm
        super().__init__(context, given, marked, "attack")

    def roll_for(self, people: tuple[Character, ...]) -> None:
        play, asked, who = self.context.scratch(), replace(self.asked, who=people), people[0]
        self._targets = forms.targets(play, asked, self.habits.last_target.get(who.id))
        self._aims = _by_digit(self.context, who, self._targets)
        self._weapons = {one.name: one for one in forms.shared_weapons(play, asked)}
        if self._is_earlier:
            self.habits.last_damage.setdefault(who.id, str(asked.damage or ""))
        else:
            # A move takes the best weapon for its range, unless one is picked.
            usual = self.habits.last_weapon.get(who.id, "" if self._rule.moves else None)
            weapon = usual if usual in ("", *self._weapons) else next(iter(self._weapons), "")
            self.asked = replace(asked, target=self._targets[0], weapon=weapon or "", kind="")
        super().roll_for(people)

    @property
    def _damage(self) -> str:
        """What a hit deals, in a game where that is rolled."""
        weapon = self._weapons.get(self.asked.weapon)
        own = self.asked.damage or (weapon.thing.damage if weapon else "")
        return (
            str(own or self.habits.last_damage.get(self.who.id, "")) if self._rolls_damage else ""
        )

    @property
    def _lacks_damage(self) -> bool:
        return (
            self._rolls_damage and not self._damage and self.who.id not in self.habits.last_damage
        )

    def heading(self) -> str:
        target, count = self.asked.target.name if self.asked.target else "", len(self.asked.who)
        return f"{self.who.name} attacks {target}" if count == 1 else f"{count} attack {target}"

    def reserved(self) -> str:
        # Not `a`: a second tap on the key that opened this must not attack.
        return super().reserved() + ("adtw" if self._rolls_damage else "")

    def more_real_dice(self) -> list[Field]:
        usual = "1d6" if self._lacks_damage else self._damage
        hint = "Type what the damage came to, or leave the dice to be rolled here."
        return [Field("damage", "Damage", usual, hint=hint)] if usual else []

    def aftermath(self, real: Values) -> Given:
        weapon, damage = self._weapons.get(self.asked.weapon), real.get("damage", self._damage)
        return {
            "damage": parse(damage)
            if damage and not (weapon and damage == weapon.thing.damage)
            else None
        }

    @keys.on("1-9 ←→", "Target", "Picks the target.", also=(*DIGITS, "left", "right"))
    def _aim(self, key: str) -> None:
        if key in self._aims:
            self.change(target=self._aims[key])
        elif key in DIGITS:
            raise Refusal(f"{key} is nobody who stands against them. t lists everyone.")
        else:
            ring = [o for o in self._targets if isinstance(o, Defence) or not self._is_down(o)]
            ring = ring or self._targets
            place = ring.index(self.asked.target) if self.asked.target in ring else -1
            self.change(target=ring[(place + (1 if key == "right" else -1)) % len(ring)])

    @keys.on("t", "", "Lists everyone who could be the target.")
    def _pick_target(self, key: str) -> None:
        picks = [
            Pick(one.name, partial(self.change, target=one), self._health(one))
            for one in self._targets
            if isinstance(one, Character)
        ]
        if self._rule.roll:
            picks.append(Pick(f"Any {self._rule.defence.upper()}…", self._ask_defence))
        self.context.open(Picker("Target", picks))

    @keys.on("d", "", "Sets the damage of a hit.", when=lambda self: self._rolls_damage)
    def _change_damage(self, key: str) -> None:
        self._ask_damage()

    @keys.on("w", "", "Takes the next weapon.", when=lambda self: self._weapons)
    def _next_weapon(self, key: str) -> None:
        weapons = [*self._weapons, ""]
        place = weapons.index(self.asked.weapon) if self.asked.weapon in weapons else -1
        self.change(weapon=weapons[(place + 1) % len(weapons)], kind="", damage=None)

    def _is_down(self, who: Character) -> bool:
        return who.is_down(self.rules.harm_pool)

    def _health(self, who: Character) -> str:
        pool = who.pools.get(self.rules.harm_pool)
        return "down" if self._is_down(who) else f"{pool.now}/{pool.max}" if pool else ""

    def keys_for_switches(self, taken: Sequence[str]) -> Sequence[str]:
        """Capitals, since the digits pick targets."""
        return [one for one in ascii_uppercase if one not in taken]

    def lines(self, width: int, height: int) -> list[Line]:
        def aim(key: str, who: Character) -> Line:
            is_target = who == self.asked.target
            label = f"{'▸' if is_target else ''}{who.name} {self._health(who)}".strip()
            return chip(key, label, "accent bold" if is_target else "text")

        aims = flow([aim(*pair) for pair in self._aims.items()], width)[: max(1, height // 3)]
        return [*aims, *super().lines(width, height - len(aims))]

    def _ask_defence(self) -> None:
        def aim(text: str) -> None:
            self.change(target=Defence(self._rule.defence, whole_number(text, self._rule.defence)))

        self.context.open(ask(self.title, self._rule.defence.upper(), aim, "10"))

    def _ask_damage(self, then_roll: str = "") -> None:
        def keep(text: str) -> None:
            self.habits.last_damage[self.who.id] = str(parse(text)) if text else ""
            self.change(weapon="", damage=None, kind=self._chosen if self._rule.kinds else "")
            if then_roll:
                self.roll(then_roll)

        usual = self.habits.last_damage.get(self.who.id, "1d6")
        hint = "A number or dice, dealt on a hit. Give them a weapon on the sheet to keep it."
        self.context.open(ask(self.title, "Damage", keep, usual, hint))

    def roll(self, way: str) -> None:
        if isinstance(self.asked.target, Character):
            self.habits.last_target[self.who.id] = self.asked.target.id
        self.habits.last_weapon[self.who.id] = self.asked.weapon
        if self._lacks_damage and not self.habits.uses_real_dice:  # the form for those asks for it
            self._ask_damage(then_roll=way)
        else:
            super().roll(way)

    def chips(self) -> list[Line]:
        chips = [chip("t", "Anyone else")]
        if self._rolls_damage:
            chips.append(chip("d", f"Damage {self._damage}".strip()))
        if self._weapons:
            chips.append(chip("w", self._weapon_label()))
        return [*chips, *super().chips()]

    def _weapon_label(self) -> str:
        """Where a weapon's Harm is fixed, it follows the name."""
        weapon = self._weapons.get(self.asked.weapon)
        is_fixed = not (self._rolls_damage or self._rule.moves)
        if (
            is_fixed
            and weapon
            and weapon.item
            and (harm := weapon.item.weapon or weapon.thing.damage)
        ):
            traits = "" if weapon.traits == harm else weapon.traits
            return f"{weapon.name} Harm {harm} {traits}".strip()
        return self.asked.weapon or ("Best weapon" if self._rule.moves else "No weapon")


def _by_digit(
    context: DialogContext, who: Character, targets: Sequence[Character | Defence]
) -> dict[str, Character]:
    """Those who stand on the other side, each under their digit in the party pane if it has one."""
    everyone, harm_pool = seated(context.campaign), context.rules.harm_pool
    rivals = [
        one
        for one in everyone
        if one in targets and one.is_foe != who.is_foe and not one.is_down(harm_pool)
    ]
    own = {key: one for key, one in zip(DIGITS, everyone, strict=False) if one in rivals}
    spare = [key for key in DIGITS if key not in own]
    return own | dict(zip(spare, rivals[len(own) :], strict=False))
