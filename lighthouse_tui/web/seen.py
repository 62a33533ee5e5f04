"""One audience's view of the campaign. Pages are made from it alone."""

from random import Random
from typing import NamedTuple, cast

from lighthouse_tui.game.audience import Audience, player
from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.host import Host
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.ruleset import Ruleset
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
        """A play on this view, for odds. It has no host, which could read the whole campaign."""
        assert self.me
        play = Play(self.view, self.rules, Cup(_TRIAL_DICE), cast(Host, None))
        play.asker = player(self.me.ref)
        return play
