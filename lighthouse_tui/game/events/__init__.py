"""Everything that can happen in a game. Each event knows what it does to the campaign."""

from lighthouse_tui.game.events import (
    battle,
    blows,
    books,
    campaign,
    cast,
    characters,
    clocks,
    gear,
    notes,
    outcomes,
    phones,
    places,
    plot,
    pools,
    preparation,
    rolls,
    story,
    things,
    tracks,
    turns,
)

__all__ = [
    "AnyEvent",
    "battle",
    "blows",
    "books",
    "campaign",
    "cast",
    "characters",
    "clocks",
    "gear",
    "notes",
    "outcomes",
    "phones",
    "places",
    "plot",
    "pools",
    "preparation",
    "rolls",
    "story",
    "things",
    "tracks",
    "turns",
]  # fmt: skip

# The log can hold only these, and each needs its words and its audience.
AnyEvent = (
    battle.Activated
    | battle.ActedMarked
    | battle.BattleBegan
    | battle.BattleEnded
    | battle.Dropped
    | battle.DropShared
    | battle.DropsLost
    | battle.GmTurnBegan
    | battle.RoundBegan
    | blows.AnswerWithdrawn
    | blows.BlowKept
    | books.BookKept
    | books.PlaybookRemoved
    | campaign.CampaignEdited
    | campaign.DifficultySwitched
    | campaign.Restored
    | campaign.RulesChanged
    | campaign.SaveEdited
    | cast.BroughtOn
    | cast.Died
    | cast.FightEnded
    | cast.Raised
    | cast.SentOff
    | characters.Armed
    | characters.CharacterRevealed
    | characters.EdgeGranted
    | characters.EdgeLapsed
    | characters.Joined
    | characters.Removed
    | characters.SheetEdited
    | clocks.Advanced
    | clocks.ClockRemoved
    | clocks.ClockSet
    | clocks.ClockTicked
    | clocks.DowntimeBegan
    | clocks.DaysPassed
    | clocks.SceneTitled
    | clocks.TurnTitled
    | gear.ItemGained
    | gear.ItemLost
    | gear.ItemPassed
    | gear.ItemWorn
    | gear.Looted
    | notes.Began
    | notes.Noted
    | notes.OldLine
    | notes.Retold
    | outcomes.OutcomeBegan
    | outcomes.OutcomeChanged
    | outcomes.OutcomeEnded
    | outcomes.OutcomeRevealed
    | outcomes.Triggered
    | phones.CallWithdrawn
    | phones.Offered
    | phones.PlayersRollSwitched
    | phones.RollCalled
    | phones.Whispered
    | places.Arrived
    | places.CompanionSet
    | places.Departed
    | places.PlacesMade
    | places.PlacesNamed
    | places.ScenePrepared
    | places.SceneTaken
    | places.TreasureTaken
    | plot.ClueFound
    | plot.ClueRemoved
    | plot.ClueSet
    | plot.FactionRemoved
    | plot.FactionRevealed
    | plot.FactionSet
    | plot.StandingMoved
    | pools.PoolChanged
    | pools.Rested
    | preparation.ComplicationsChosen
    | preparation.Drew
    | preparation.MoveRemoved
    | preparation.MovesWritten
    | preparation.Reshuffled
    | preparation.RowsTaken
    | preparation.TableRemoved
    | preparation.TablesImported
    | preparation.TablesUsed
    | preparation.TemplateDiscarded
    | preparation.TemplateKept
    | rolls.Accepted
    | rolls.Answered
    | rolls.DamageDealt
    | rolls.DiceRolled
    | rolls.Regraded
    | rolls.Rescored
    | rolls.Rolled
    | rolls.Ruled
    | rolls.Threatened
    | story.HandedOut
    | story.HandoutTaken
    | story.NotesLinked
    | story.Pinned
    | story.SceneNotesSet
    | story.Starred
    | story.ThreadClosed
    | story.ThreadOpened
    | story.ThreadRevealed
    | things.AbilityUsed
    | things.Improved
    | things.Forgot
    | things.Learnt
    | things.ThingsDefined
    | things.ThingUndefined
    | tracks.TrackFilled
    | tracks.TrackMoved
    | tracks.TrackRemoved
    | tracks.TrackSet
    | turns.JoinedOrder
    | turns.LeftOrder
    | turns.OrderCleared
    | turns.OrderSet
    | turns.TurnBegan
    | turns.Waited
)
