"""Which of the ruleset's stock consequences suit a choice."""

from msgspec.structs import replace

from lighthouse_tui.game.rules.ruleset import ChoiceRule, Ruleset, Suggestion
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.words import tag_of


def default_rating(rules: Ruleset, choice: Choice, rule: ChoiceRule | None = None) -> int:
    usual = rules.outcomes.failure_rating if choice.result == "failure" else rules.outcomes.rating
    return (rule.rating if rule else None) or choice.rating or usual


def default_tags(choice: Choice, rule: ChoiceRule | None = None) -> tuple[str, ...]:
    if rule and rule.tags:
        return rule.tags
    return choice.tags or ((tag_of(choice.stat),) if choice.stat else ())


def makes_boon(rule: ChoiceRule, choice: Choice) -> bool:
    return rule.leaves == "boon" or (rule.leaves == "either" and choice.result == "success")


def suggestions(
    campaign: Campaign, rules: Ruleset, rule: ChoiceRule, choice: Choice
) -> list[Suggestion]:
    """Best first: new to the bearer, as grave as the result, on the same tags, for this stat."""
    borne = {outcome.text for outcome in campaign.outcomes if outcome.who == choice.who}
    rating, boon = default_rating(rules, choice, rule), makes_boon(rule, choice)
    suited = [
        (line, bool(stock.stat))
        for stock in rules.suggestions
        if rule.name in stock.choices and (stock.stat in ("", choice.stat) or not choice.stat)
        for line in stock.lines
        if rule.leaves != "either" or line.boon == boon
    ]
    # Equals take turns at the top, so that the same words do not come up all evening.
    turn = choice.number % len(suited) if suited else 0
    suited = suited[turn:] + suited[:turn]
    suited.sort(
        key=lambda pair: (
            pair[0].text in borne,
            abs(pair[0].rating - rating),
            not set(pair[0].tags) & set(choice.tags),
            pair[1] != bool(choice.stat),
        )
    )
    return [replace(line, rating=rule.rating or line.rating) for line, _ in suited]
