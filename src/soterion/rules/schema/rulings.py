"""Every ruling: our default where the book is silent or contradicts itself, which a table may change."""

import re
from collections import Counter
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from soterion import limits
from soterion.dice.notation import parse
from soterion.errors import BadInput
from soterion.rules.schema.enums import Category
from soterion.rules.schema.fields import AsTyped, Exact, Model, Points, Quantity, Rank, Signed, Whole, normalize_keys


def _small_dice(text: str) -> str:
    notation = parse(text)
    dropped = sum(group.count - group.kept for group in notation.dice)
    if notation.label or max(-notation.lowest, notation.highest, dropped) > limits.RATING:
        raise BadInput(f"should be plain dice such as 1d8, reaching at most {limits.RATING}")
    return str(notation)


def _share(share: Fraction) -> Fraction:
    if share > 1:
        raise BadInput("should be a share from 0 to 1, such as 0.5")
    return share


def _by_score(table: Any) -> Any:
    """Normalize a table of modifiers, also accepting the one-line form "8=-1, 10=0"."""
    if isinstance(table, str):
        rows = [re.split("[=:]", row) for row in re.split("[,;\n]", table) if row.strip()]
        if any(len(row) != 2 for row in rows):
            raise BadInput("should be score=modifier pairs, such as 8=-1, 10=0, 12=1")
        scores = [score.strip() for score, _ in rows]
        table = dict(rows)
        if len(table) < len(rows):
            raise BadInput(f"the score {Counter(scores).most_common(1)[0][0][:40]} is given twice")
    return normalize_keys(table, lambda score: score.strip().lstrip("+0") or "0")


def _margin(feet: Fraction) -> Fraction:
    if feet > limits.RATING:
        raise BadInput(f"should be at most {limits.RATING} feet")
    return feet


def _daily_cost(drachma: Fraction) -> Fraction:
    if drachma > limits.QUANTITY or (drachma * 100).denominator != 1:
        raise BadInput(f"should be at most {limits.QUANTITY:,} drachma, with two decimals at most")
    return drachma


Margin = Annotated[Exact, AfterValidator(_margin)]
SmallDice = Annotated[str, StringConstraints(max_length=40), AfterValidator(_small_dice)]
Share = Annotated[Exact, AfterValidator(_share)]


class Rulings(Model):
    """The settings of one table. Each description starts with the rule that it belongs to."""

    extra_dice_chain: bool = False
    """D2: An extra die that shows 1 or 8 earns another."""
    extra_dice_min_rank: Rank = 0
    """D2: The rank that a skill needs before it earns extra dice."""
    attribute_extra_dice: bool = True
    """D2: Attribute checks earn extra dice."""
    steps_add_first: bool = True
    """D4: Steps are added up before they stop at an end of the ladder. Otherwise each stops there in turn."""
    untrained_rank: Signed = 0
    """D6: The rank of a skill that a character has not learned."""
    opposed_ties: Annotated[Literal["actor", "opponent"], AsTyped] = "actor"
    """D5: Who wins a check against another's roll when the two are equal."""

    modifier_table: Annotated[dict[Rank, Signed], BeforeValidator(_by_score)] = Field(default={})
    """C2: Modifiers by score, each holding up to the next score listed. Empty means (score − 10) / 2."""
    third_attack_gap: Rank = 2
    """C4: How far Third Attack stays below Second Attack."""
    spin_attack_gap: Rank = 3
    """C4: How far Spin Attack stays below the weapon skill."""
    untrained_moves: bool = False
    """C4: Critical Shot, Rapid Shot and Spin Attack can be tried with no rank."""
    cap_by_weapon: bool = True
    """C4: In play, a limited rank is capped by the skill for the weapon being used."""
    attribute_dice: SmallDice = "3d8"
    """C5: The plain dice rolled for a new character's attributes."""
    points_per_rank: Annotated[int, Field(ge=1, le=10), Whole] = 1
    """C6: The skill points that one rank costs."""
    later_levels_give_points: bool = True
    """C6: Levels past the fourth give skill points as the first four do."""
    health_per_level: Annotated[int, Field(ge=0, le=40), Whole] = 4
    """C6: A Health Pool that is not typed in is the Health score plus this much a level."""
    experience_per_level: Quantity = 1000
    """C6: The next level takes this much more experience for each level that one has. With 0, points earn none."""
    rank_above_level: Rank = 6
    """C6: The builder warns of a rank more than this far above the level."""
    default_score: Annotated[int, Field(ge=1, le=limits.RATING), Whole] = 10
    """C7: The score of an attribute that is not given."""
    tier_rank_everywhere: bool = True
    """C7: An instant character rolls any skill at its tier's rank. Otherwise only weapon skills."""

    steep_needs_kit: bool = False
    """S3: Steep rock needs a climbing kit."""
    steep_takes_weather: bool = True
    """S3: Bad weather makes steep rock a step harder."""
    failed_climb_slips: Rank = 0
    """S3: The feet lost by a failed Climb check. A fall is the Narrator's call."""
    device_triggers_on: Annotated[Literal["any-failure", "fumble"], AsTyped] = "any-failure"
    """S6: What sets off a device while it is being disabled."""
    armor_soaks_devices: bool = False
    """S6: Armor soaks the damage of a device."""
    disguise_adds_margin: bool = True
    """S7: The disguise's margin is added to the observer's target number."""
    failed_disguise_is_obvious: bool = True
    """S7: A fumbled disguise, or one short of the observer's row, is seen through without a roll."""

    unconscious_are_unaware: bool = True
    """F2: An unconscious target evades as one who is unaware."""
    margin_per_damage: Annotated[int, Field(ge=1, le=20), Whole] = 1
    """F4: The points of margin that add one point of damage. 1 is deadly; with 2, a one-blow kill is rare."""
    weapons_add_strength: bool = True
    """F4: Weapons add the Strength modifier to damage, as bare hands do."""
    bows_add_strength: bool = False
    """F4: Bows add the Strength modifier to damage."""
    minimum_damage: Rank = 0
    """F4: The least damage that a hit does."""
    beyond_bow_table: Annotated[Literal["impossible", "refused"], AsTyped] = "impossible"
    """F5: A shot whose motion and wind the book's table leaves out."""
    count_ammunition: bool = True
    """F6: Arrows and thrown weapons run out where a sheet counts them."""
    initiative_dice: SmallDice = "1d8"
    """F7: The plain dice rolled for initiative."""
    initiative_each_round: bool = False
    """F7: Initiative is rolled again every round."""
    initiative_ties: Annotated[Literal["agility", "listed"], AsTyped] = "agility"
    """F7: Ties go to the higher Agility score and then to who was listed first, or by the list alone."""
    delay_lasts: bool = True
    """F7: A fighter who delays keeps the later count in the rounds that follow."""
    third_attack_delay: Annotated[int, Field(ge=2, le=20), Whole] = 4
    """F8: How many counts after the action a third attack comes."""
    extra_slots_need_attack: bool = True
    """F8: Second and third attacks and the second shot are earned by attacking or disarming in the action slot."""
    extra_slots_attack_only: bool = True
    """F8: The slots after the first allow only an attack or a pass."""
    extra_attacks_use_agility: bool = True
    """F8: Two Weapons, the extra attacks and Spin Attack roll with Agility, also when brawling."""
    spin_attack_targets: Annotated[int, Field(ge=1, le=20), Whole] = 4
    """F8: How many foes one Spin Attack can reach."""
    critical_shot_own_rank: bool = True
    """F9: Critical Shot rolls with its own rank. Otherwise with the Bow skill's."""
    critical_shot_overflow: bool = False
    """F9: What a Critical Shot does beyond the Health Pool comes off Core a second time."""
    rapid_shot_own_rank: bool = True
    """F10: Rapid Shot rolls with its own rank. Otherwise with the Bow skill's."""
    rapid_shot_fewer: bool = True
    """F10: A Rapid Shot may have fewer than eight shots."""
    rapid_shots_land_in_turn: bool = True
    """F10: Each shot lands before the next is measured."""
    lost_attack: Annotated[Literal["next-slot", "next-action"], AsTyped] = "next-slot"
    """F11: The slot in which the target of a Disarm may do anything but attack."""
    escape_base: Rank = 12
    """F12: The base target number for escaping a grip."""
    escape_adds_margin: bool = True
    """F12: The wrestling margin is added to the target number for escaping."""
    tier_wrestling_share: Share = Fraction(1, 2)
    """F12: The share of its tier's rank that an instant character adds against wrestling."""
    grip_size_gap: Annotated[int, Field(ge=1, le=5), Whole] = 2
    """F12: Nobody grips a foe this many sizes larger."""
    held_may_pass: bool = True
    """F12: The held may give up and pass instead of trying to escape."""
    armor_soaks_lock: bool = False
    """F12: Armor soaks the damage of a lock."""
    lock_is_nonlethal: bool = True
    """F12: The damage of a lock is non-lethal."""
    grip_needs_keeping: bool = True
    """F12: A grip ends when the wrestler does anything else."""

    negative_core_is_unconscious: bool = True
    """H2: A character below 0 Core is unconscious, whatever is left in the Health Pool."""
    first_aid_difficulty: Category = Category.AVERAGE
    """H2: The category of First Aid on the dying."""
    death_at: Annotated[Literal["reaching", "beyond"], AsTyped] = "reaching"
    """H2: Death comes on reaching minus the Health score, or only beyond it. The book says both."""
    rests_add_up: bool = True
    """H3: The hours of separate rests add up."""
    dying_can_rest: bool = False
    """H3: The dying can rest."""
    nonlethal_harms_core: bool = True
    """H4: Non-lethal damage that passes the Health Pool harms Core."""

    resale_share: Share = Fraction(1, 2)
    """M3: The share of its price that an item sells for."""

    haggle_percent: Annotated[int, Field(ge=0, le=100), Whole] = 5
    """T3: The percentage that a successful haggle takes off, and takes off again for each step of its margin."""

    haggle_margin: Annotated[int, Field(ge=1, le=limits.RATING), Whole] = 5
    """T3: The points of margin in one step of a haggle."""

    haggle_most_percent: Annotated[int, Field(ge=0, le=100), Whole] = 25
    """T3: The largest percentage that a haggle takes off."""

    bargaining_is_public: bool = True
    """T3: Players see a haggle's chance, and its target number as one sum, even if the merchant's sheet is closed."""

    doublet_under_pieces: bool = True
    """A3: A doublet still gives its rating under pieces that add up to less."""
    chain_agility: Annotated[Literal["none", "half"], AsTyped] = "none"
    """A4: How much of the Agility bonus chain leaves. The book says both."""
    agility_penalty_in_full: bool = True
    """A4: An Agility penalty counts in full, in heavy armor too."""
    armor_cuts_improved_defense: bool = True
    """A4: Heavy armor cuts Improved Defense as it cuts Defense."""
    mixed_armor: Annotated[Literal["half-cover", "any-piece"], AsTyped] = "half-cover"
    """A4: A mixed suit hinders as the heaviest class that, with those heavier, covers half the body; or any of it."""
    pieces_may_overlap: bool = False
    """A5: Two pieces can cover one place."""
    armor_must_fit: bool = True
    """A5: Armor fits only a wearer of its size."""

    large_margin_ft: Margin = Fraction(5, 2)
    """G1: The feet that come off each gap to a large character, east to west and north to south."""
    huge_margin_ft: Margin = Fraction(5)
    """G1: The feet that come off each gap to a huge character."""
    melee_reach_ft: Rank = 7
    """G2: How far a melee weapon reaches, unless it gives a reach of its own."""
    long_reach_ft: Rank = 14
    """G2: How far pole weapons and whips reach."""
    touch_reach_ft: Rank = 7
    """G2: How far Wrestling, First Aid and picking up reach."""
    behind_degrees: Annotated[int, Field(ge=0, le=180), Whole] = 135
    """G3: An attacker more than this many degrees from where its target faces is behind it. With 180, none is."""
    walk_ft: Points = 30
    """G4: The feet walked in a round, by one whose sheet gives no speed."""
    run_ft: Points = 90
    """G4: The feet run in a round, by one whose sheet gives no speed."""
    free_step_ft: Rank = 5
    """G4: Who has gone no further than this does not count as moving."""
    door_reach_ft: Rank = 7
    """G5: From how far a door opens and closes."""
    walls_stop_weapons: bool = True
    """G7: A wall stops a weapon that is knocked away."""
    usual_lock: Rank = 21
    """G14: The target number for picking a lock that the Narrator has given no number."""
    failed_pick_adds: Rank = 3
    """G14: How much harder each failure makes a character's next try at the same lock."""
    usual_sturdiness: Rank = 27
    """G14: The target number for breaking open a door or chest that has no number of its own."""
    usual_secret: Rank = 21
    """G15: The target number for finding a door or chest that the Narrator has hidden with no number."""
    search_ft: Rank = 10
    """G15: How far one Search roll reaches."""
    trap_radius_ft: Margin = Fraction(5, 2)
    """G9: A device goes off on whoever passes this near."""
    bad_ground_counts: Annotated[int, Field(ge=1, le=10), Whole] = 2
    """G12: The feet that each foot counts on rough ground, and in mud or water."""
    fall_dice: SmallDice = "1d8"
    """G12: The plain dice rolled for the damage of each full 10 ft of a fall into a pit."""
    armor_soaks_falls: bool = False
    """G12: Armor soaks the damage of a fall into a pit."""
    rope_steps: Annotated[int, Field(ge=0, le=5), Whole] = 1
    """G12: The steps by which a friend beside a pit, with a rope, makes the climb out easier."""
    seen_in_the_dark_ft: Rank = 7
    """G10: How far the party makes things out in the dark, under fog."""
    dim_light_steps: Annotated[int, Field(ge=0, le=5), Whole] = 2
    """G11: The steps by which dim light makes a shot, a throw or an ability's attack harder."""
    darkness_steps: Annotated[int, Field(ge=0, le=5), Whole] = 4
    """G11: The steps by which darkness makes a shot, a throw or an ability's attack harder."""
    cone_degrees: Annotated[int, Field(ge=1, le=180), Whole] = 45
    """E3: How wide an ability's cone opens."""
    line_width_ft: Annotated[int, Field(ge=1, le=limits.RATING), Whole] = 5
    """E3: How wide an ability's line is."""

    materials_share: Share = Fraction(1, 2)
    """T4: The share of its price that the materials for a job cost."""
    craft_drachma_a_day: Annotated[int, Field(ge=1, le=limits.QUANTITY), Whole] = 50
    """T4: A job takes a day for each so many drachma of its price, or part of that."""
    salvage_share: Share = Fraction(1, 2)
    """T4: The share of what its materials cost that comes back from a job that fails, or is given up half done."""
    craft_bonus_margin: Annotated[int, Field(ge=1, le=limits.RATING), Whole] = 10
    """T4: The margin that gives made armor each point of craft bonus."""
    crafts_pay: bool = True
    """T5: Work at a craft pays as a profession does."""
    upkeep: Annotated[Exact, AfterValidator(_daily_cost)] = Fraction(1, 2)
    """T6: The drachma that each of the party pays for a day in town. Who cannot pay eats a ration, or goes hungry."""
    upkeep_from_common_purse: bool = True
    """T6: The common purse pays for the day of one whose own purse cannot."""
    road_needs_rations: bool = True
    """T6: Each of the party eats a ration for a day on the road, or goes hungry and mends nothing."""
    busy_day_rest_hours: Annotated[int, Field(ge=0, le=24), Whole] = 8
    """T6: The hours of rest in a day of crafting, work or travel."""

    def changed(self, changes: Any) -> "Rulings":
        """Return these rulings with the typed changes applied."""
        typed = Rulings.model_validate(changes)
        return self.but(**{name: getattr(typed, name) for name in typed.model_fields_set})
