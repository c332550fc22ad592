"""How a ruling and its values are worded, wherever people read them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from soterion.docstrings import find_field_docstring
from soterion.rules.schema.enums import Category
from soterion.rules.schema.fields import decimal
from soterion.rules.schema.money import COINS, Money
from soterion.rules.schema.rulings import Rulings

_CHAPTERS = {
    "D": "Dice",
    "C": "Characters",
    "S": "Skills",
    "F": "Fighting",
    "H": "Health",
    "M": "Money",
    "A": "Armor",
    "G": "The map",
    "E": "Abilities",
    "T": "Town",
}
_IN_DRACHMA = ("upkeep", "craft_drachma_a_day")
# Each reads after "a ruling on".
_SUBJECTS = {
    "extra_dice_chain": "extra dice earning more",
    "extra_dice_min_rank": "the rank needed for extra dice",
    "attribute_extra_dice": "extra dice in attribute checks",
    "steps_add_first": "adding up steps first",
    "untrained_rank": "the rank of an untrained skill",
    "opposed_ties": "ties in opposed checks",
    "modifier_table": "attribute modifiers",
    "third_attack_gap": "the gap below Second Attack",
    "spin_attack_gap": "the gap for Spin Attack",
    "untrained_moves": "special attacks with no rank",
    "cap_by_weapon": "capping ranks by the weapon in use",
    "attribute_dice": "attribute dice",
    "points_per_rank": "skill points per rank",
    "later_levels_give_points": "skill points past level 4",
    "health_per_level": "Health Pool per level",
    "experience_per_level": "the experience for a level",
    "rank_above_level": "ranks above the level",
    "default_score": "a score that is not given",
    "tier_rank_everywhere": "a tier's rank in every skill",
    "steep_needs_kit": "needing a kit on steep rock",
    "steep_takes_weather": "bad weather on steep rock",
    "failed_climb_slips": "feet lost by a failed climb",
    "device_triggers_on": "what sets off a device",
    "armor_soaks_devices": "armor against devices",
    "disguise_adds_margin": "adding a disguise's margin",
    "failed_disguise_is_obvious": "seeing through a failed disguise",
    "unconscious_are_unaware": "counting the unconscious as unaware",
    "margin_per_damage": "margin per damage",
    "weapons_add_strength": "adding Strength to weapons",
    "bows_add_strength": "adding Strength to bows",
    "minimum_damage": "the least damage of a hit",
    "beyond_bow_table": "shots beyond the bow table",
    "count_ammunition": "counting ammunition",
    "initiative_dice": "initiative dice",
    "initiative_each_round": "rolling initiative each round",
    "initiative_ties": "ties in initiative",
    "delay_lasts": "keeping a delayed count",
    "third_attack_delay": "counts before a third attack",
    "extra_slots_need_attack": "earning later slots by attacking",
    "extra_slots_attack_only": "keeping later slots for attacks",
    "extra_attacks_use_agility": "rolling extra attacks with Agility",
    "spin_attack_targets": "foes in a Spin Attack",
    "critical_shot_own_rank": "rolling Critical Shot at its own rank",
    "critical_shot_overflow": "a Critical Shot harming Core twice",
    "rapid_shot_own_rank": "rolling Rapid Shot at its own rank",
    "rapid_shot_fewer": "a Rapid Shot of fewer than eight",
    "rapid_shots_land_in_turn": "rapid shots landing in turn",
    "lost_attack": "the attack lost to a Disarm",
    "escape_base": "the base number for escaping",
    "escape_adds_margin": "adding the wrestling margin to an escape",
    "tier_wrestling_share": "a tier's rank against wrestling",
    "grip_size_gap": "the size gap that prevents a grip",
    "held_may_pass": "passing while held",
    "armor_soaks_lock": "armor against a lock",
    "lock_is_nonlethal": "non-lethal locks",
    "grip_needs_keeping": "losing a grip by doing anything else",
    "negative_core_is_unconscious": "passing out below 0 Core",
    "first_aid_difficulty": "the difficulty of First Aid",
    "death_at": "the point of death",
    "rests_add_up": "adding up separate rests",
    "dying_can_rest": "resting while dying",
    "nonlethal_harms_core": "non-lethal damage harming Core",
    "resale_share": "the resale share",
    "materials_share": "the cost of materials",
    "craft_drachma_a_day": "the worth of a day's crafting",
    "salvage_share": "what a failed job saves",
    "craft_bonus_margin": "the margin for a craft bonus",
    "haggle_percent": "what a haggle takes off",
    "haggle_margin": "the margin for a better haggle",
    "haggle_most_percent": "the most that a haggle takes off",
    "bargaining_is_public": "showing players the odds of a haggle",
    "crafts_pay": "wages for a craft",
    "upkeep": "the cost of a day in town",
    "upkeep_from_common_purse": "upkeep from the common purse",
    "road_needs_rations": "rations on the road",
    "busy_day_rest_hours": "the hours of rest in a busy day",
    "doublet_under_pieces": "counting a doublet under pieces",
    "chain_agility": "the Agility bonus in chain",
    "agility_penalty_in_full": "the full Agility penalty in armor",
    "armor_cuts_improved_defense": "armor cutting Improved Defense",
    "mixed_armor": "how a mixed suit hinders",
    "pieces_may_overlap": "overlapping pieces",
    "armor_must_fit": "armor having to fit",
    "large_margin_ft": "the distance to the large",
    "huge_margin_ft": "the distance to the huge",
    "melee_reach_ft": "the reach of melee",
    "long_reach_ft": "the reach of poles and whips",
    "touch_reach_ft": "the reach of a hand",
    "behind_degrees": "what counts as behind",
    "walk_ft": "the usual walk",
    "run_ft": "the usual run",
    "free_step_ft": "the step that is no movement",
    "usual_lock": "the usual lock",
    "failed_pick_adds": "a failure to pick a lock",
    "usual_sturdiness": "breaking a door or chest",
    "usual_secret": "the usual secret door",
    "search_ft": "the reach of a search",
    "door_reach_ft": "the reach to a door",
    "walls_stop_weapons": "walls stopping a dropped weapon",
    "trap_radius_ft": "how near sets off a device",
    "bad_ground_counts": "what a foot of bad ground counts",
    "fall_dice": "the dice for 10 ft of a fall",
    "armor_soaks_falls": "armor against a fall",
    "rope_steps": "the help of a rope in a pit",
    "seen_in_the_dark_ft": "what is seen in the dark",
    "dim_light_steps": "shooting in dim light",
    "darkness_steps": "shooting in darkness",
    "cone_degrees": "the width of a cone",
    "line_width_ft": "the width of a line",
}
_CHOICES = {
    "opposed_ties": {"actor": "whoever makes the check wins", "opponent": "the opponent wins"},
    "device_triggers_on": {"any-failure": "any failure", "fumble": "only a fumble"},
    "beyond_bow_table": {"impossible": "rolled as Impossible", "refused": "not allowed"},
    "initiative_ties": {"agility": "higher Agility first", "listed": "in the order listed"},
    "lost_attack": {"next-slot": "the next slot of any kind", "next-action": "the next action slot"},
    "first_aid_difficulty": {each.value: each.label for each in Category},
    "death_at": {"reaching": "at minus the Health score", "beyond": "beyond minus the Health score"},
    "chain_agility": {"none": "none of it", "half": "half of it"},
    "mixed_armor": {"half-cover": "by what covers half the body", "any-piece": "by its heaviest piece"},
}
_YES_OR_NO = {"true": "yes", "false": "no"}


def typed(value: Any) -> str:
    """Return a ruling's value as it is typed in a form or a flag."""
    if isinstance(value, dict):
        return ", ".join(f"{score}={modifier}" for score, modifier in value.items())
    return decimal(value) if isinstance(value, Fraction) else str(value).lower()


@dataclass(frozen=True, slots=True)
class Wording:
    id: str
    rule: str
    subject: str
    meaning: str
    choices: dict[str, str]
    """The words for each value, by how it is typed. Empty if the value is not one of a few."""

    @property
    def chapter(self) -> str:
        return _CHAPTERS[self.rule[0]]

    @property
    def label(self) -> str:
        subject = self.subject.removeprefix("the ")
        return subject[0].upper() + subject[1:]

    def value(self, rulings: Rulings) -> str:
        value = getattr(rulings, self.id)
        if isinstance(value, dict):
            rows = (f"{value[score]:+} from {score}".replace("-", "−") for score in sorted(value))
            return ", ".join(rows) or "the formula"
        if self.id in _IN_DRACHMA:
            return str(Money(COINS["drachma"]).times(value))
        return self.choices.get(typed(value), typed(value))


def _wording(name: str) -> Wording:
    field = Rulings.model_fields[name]
    rule, _, meaning = find_field_docstring(Rulings, name).partition(": ")
    choices = _YES_OR_NO if field.annotation is bool else _CHOICES.get(name, {})
    return Wording(name, rule, _SUBJECTS[name], meaning, choices)


WORDINGS = {name: _wording(name) for name in Rulings.model_fields}


def differing(before: Rulings, after: Rulings) -> list[Wording]:
    return [each for name, each in WORDINGS.items() if getattr(before, name) != getattr(after, name)]
