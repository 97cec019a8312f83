"""Lists what may be done in a position, and decides what comes of doing it."""

from collections.abc import Collection
from functools import cached_property
from typing import Any, Final

from getaway_events.action import Answered, Declared, Values
from getaway_events.event import EVERYONE, GameEvent
from getaway_projections.position import Position
from getaway_rules.engine.action_runner import Question
from getaway_rules.engine.cache import EngineCache
from getaway_rules.engine.randomness import Randomness
from getaway_rules.engine.turn_loop import TurnLoop
from getaway_rules.fields import fill
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import spelling
from getaway_rules.steps import Ask, Offer, RefusedError, Throw

MAX_OPEN: Final = 8  # actions and tools, one inside another

_CLOSE_OUTDATED: Final = Question(
    Ask(
        None,
        "outdated",
        "to close an action that began under older rules",
        lambda _: [Offer("waive", "Close the outdated action", None, passes=True, usual=True)],
    ),
    EVERYONE,
)


class Engine:
    """Applies the rules to one position. The lists that people see also authorise commands."""

    def __init__(self, position: Position, cache: EngineCache | None = None) -> None:
        self.position = position
        self.game = position.game
        self.ruleset = rulesets()[self.game.ruleset]
        self._turn_loop = TurnLoop(self.ruleset, cache or EngineCache())

    @cached_property
    def question(self) -> Question | None:
        """The question that the innermost open action waits at, if any action is open."""
        if not self.position.open:
            return None
        return self._turn_loop.question(self.position.open[-1]) or _CLOSE_OUTDATED

    @cached_property
    def plays(self) -> list[Offer]:
        """The answers to the open question, or else the actions that may be declared."""
        if self.question:
            return list(self.question.ask.options(self.game))
        return self._turn_loop.declarations(self.game)

    @cached_property
    def tools(self) -> list[Offer]:
        return self._turn_loop.tools(self.game)

    def play(
        self,
        offer: Offer,
        sent: Values,
        randomness: Randomness,
        *,
        words: str = "",
        real_dice: Collection[str] = (),
    ) -> list[GameEvent]:
        """Return the events of taking one of `plays`. `real_dice` are those who roll by hand."""
        kind = Answered if self.question else Declared
        throw = self.question and self.question.throw
        values = _faces(throw, sent) if throw else fill(offer.fields, sent)
        chosen = kind(**self._choice(offer, values, words, announced=not self.question))
        return self._turn_loop.carry_on(self.position, chosen, randomness, real_dice)

    def use(
        self,
        tool: Offer,
        sent: Values,
        randomness: Randomness,
        *,
        words: str = "",
        real_dice: Collection[str] = (),
    ) -> list[GameEvent]:
        """Return the events of using one of `tools`."""
        if len(self.position.open) >= MAX_OPEN:
            raise RefusedError("Too many rolls are waiting. Answer or cancel one first.")
        choice = self._choice(tool, fill(tool.fields, sent), words, announced=False)
        declared = Declared(tool=True, **choice)
        return self._turn_loop.carry_on(self.position, declared, randomness, real_dice)

    def _choice(
        self, offer: Offer, values: Values, words: str, *, announced: bool
    ) -> dict[str, Any]:
        """Return the fields of the event that records a choice.

        A choice with no sentence stays private unless it is `announced`: that somebody chose to
        keep a roll would reveal that they have a Benny.
        """
        text = offer.says if isinstance(offer.says, str) else offer.says(values)
        secret = offer.secret if isinstance(offer.secret, bool) else offer.secret(values)
        own = () if offer.actor is None else (offer.actor,)
        return {
            "actor": offer.actor,
            "action": offer.action,
            "key": offer.key,
            "values": values,
            "text": text or (words and f"{offer.actor or 'The GM'}: {offer.label}"),
            "words": words,
            "audience": self.game.seeing(*own)
            if (text or words or announced) and not secret
            else own,
        }


def _faces(throw: Throw, sent: Values) -> Values:
    """Return the checked faces of real dice, or no values if the server is to roll."""
    fill((), {name: value for name, value in sent.items() if name != "faces"})
    if (faces := sent.get("faces")) is None:
        return {}
    if not isinstance(faces, list) or len(faces) != len(throw.sides):
        dice = ", ".join(f"d{sides}" for sides in throw.sides)
        raise RefusedError(f"This roll needs one face for each of its dice: {dice}.", "faces")
    for sides, face in zip(throw.sides, faces, strict=True):
        if type(face) is not int or not 1 <= face <= sides:
            raise RefusedError(f"A d{sides} cannot show {spelling.quote(face)}.", "faces")
    return {"faces": faces}
