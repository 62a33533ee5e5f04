"""One audience's view of the campaign. Pages are made from it alone."""

from random import Random
from typing import NamedTuple

from lighthouse_tui.game.audience import TABLE, Audience, player
from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.host import NO_HOST
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.open_campaign import OpenCampaign

_TRIAL_DICE = Random()


class Seen(NamedTuple):
    view: Campaign
    rules: Ruleset
    me: Character | None  # as the view has them; None at the table

    @classmethod
    def by(cls, opened: OpenCampaign, audience: Audience) -> "Seen":
        view, who = opened.view_for(audience), opened.campaign.character(audience.who)
        me = who and next((one for one in view.characters if one.name == who.name), None)
        return cls(view, opened.rules, me)

    def trial(self) -> Play:
        """A play for odds and previews. It has no host, which could read the whole campaign."""
        play = Play(self.view, self.rules, Cup(_TRIAL_DICE), NO_HOST)
        play.asker = player(self.me.ref) if self.me else TABLE
        return play
