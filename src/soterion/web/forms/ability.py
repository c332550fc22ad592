"""The Use form, fitted to the ability that is chosen in it."""

from soterion.play.views.figures import Figure
from soterion.rules.abilities.rolls import is_hostile
from soterion.rules.abilities.wording import sentence
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import Known, abilities
from soterion.rules.equipment import inventory
from soterion.rules.schema.abilities import Ability
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Status
from soterion.rules.schema.steps import CheckStep, DamageStep, ResistStep, every_step
from soterion.web.forms.inputs import Input
from soterion.web.forms.options import Offer, is_foe, is_hidden, mark_if_hidden

_ALWAYS = {"actor", "ability"}


def fit_to_ability(shown: list[Input], offer: Offer) -> tuple[list[Input], str, str]:
    """Return the inputs that the chosen ability needs, its description and a title. The default is the user's first."""
    by_name = {each.name: each for each in shown}
    known = [each for each in abilities(offer.actor, Ruleset(offer.book)) if each.ability.usable] if offer.actor else []
    if not (offer.actor and known):
        return [each for each in shown if each.name in _ALWAYS], "", ""
    ability = next((each for each in known if each.ability.id == by_name["ability"].value), known[0]).ability
    by_name["ability"].values = [ability.id]
    sources = [each for each in known if each.ability.id == ability.id]
    _fit_item(by_name["item"], sources)
    _fit_targets(by_name["targets[]"], ability, offer.actor, offer)
    idle = _find_needless_fields(ability)
    if "at" in by_name:
        idle |= {"targets[]", "distance_ft"} if ability.area else {"at"}
    kept = sorted((each for each in shown if each.name not in idle), key=lambda each: each.name not in _ALWAYS)
    told, first = sentence(ability, offer.book), sources[0]
    if len({each.goods and each.goods.name for each in sources}) == 1 and first.goods and first.consumed:
        told += f" It uses up one {inventory.title(first.goods, offer.book)}."
    return kept, told, f"{offer.actor.name}: {ability.name}"


def _find_needless_fields(ability: Ability) -> set[str]:
    """Return the fields that make no difference to this ability."""
    steps = [step for step, _ in every_step(ability.steps)]
    aimed = any(step.on == "target" and not isinstance(step, CheckStep) for step in steps)
    resisted = any(isinstance(step, ResistStep) or (isinstance(step, DamageStep) and step.halved_by) for step in steps)
    matters = {
        "targets[]": aimed or ability.area or ability.attacks,
        "modifier": ability.attacks or any(isinstance(step, CheckStep) for step in steps),
        "distance_ft": ability.range_ft,
        "roll_others": resisted,
        **dict.fromkeys(("difficulty", "steps", "aware"), ability.attacks),
    }
    return {name for name, does in matters.items() if not does}


def _fit_item(item: Input, sources: list[Known]) -> None:
    giving = {each.goods.id for each in sources if each.goods}
    item.values = [value for value in item.values if value in giving]
    item.options = [option for option in item.options if option[0] in giving]
    item.widget = "select" if len(sources) > 1 else "hidden"


def _fit_targets(targets: Input, ability: Ability, user: Character, offer: Offer) -> None:
    """List the likely targets first, and tick one, unless the ability has an area and several are likely."""
    hostile = is_hostile(ability, offer.book)

    def meant(figure: Figure) -> bool:
        return is_foe(figure, user.side, offer.seen) if hostile else figure.side == user.side

    here = [each for each in offer.seen.characters.values() if not each.away and each.status is not Status.DEAD]
    here.sort(key=lambda each: (not meant(each), is_hidden(each), (each.id == user.id) == hostile))
    here = [each for each in here if each.id != user.id or not hostile or ability.area]
    likely = [each.id for each in here if meant(each) and (not is_hidden(each) or each.id == user.id)]
    most = ability.most_targets
    targets.options = [(each.id, mark_if_hidden(each)) for each in here]
    ticked = [value for value in targets.values if value in dict(targets.options)][:most]
    targets.values = ticked or ([] if ability.area and len(likely) > 1 else likely[:1])
    targets.single, targets.help = most == 1, ""
    if ability.area:
        targets.label = f"Who is in the {ability.area.shape}"
    else:
        targets.label = f"On up to {most}" if most > 1 else "On"
