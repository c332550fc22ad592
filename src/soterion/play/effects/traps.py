"""What a device does when it goes off (S6)."""

from typing import Any

from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects.abilities import AbilityRun
from soterion.play.effects.unique_names import take_plainest_name
from soterion.play.state.devices import Device
from soterion.rules.characters.character import Character
from soterion.rules.schema.steps import ConditionStep, DamageStep, ResistStep


def set_off_trap(
    draft: Draft, device: Device, victim: Character, audience: Readers = Readers.PLAYERS, **facts: Any
) -> None:
    """Log that the victim sets the device off, and spring it."""
    device = take_plainest_name(draft, device)
    draft.say(f"{victim.name} sets off {device.name}", victim, audience=audience, **facts)
    spring_trap(draft, device, draft.table[victim.id])


def spring_trap(draft: Draft, device: Device, victim: Character) -> None:
    """Deal the device's damage and poison to the victim."""
    unseen = draft.is_unseen(victim)
    spent = device.with_disabled(device.once, unseen=unseen)
    draft.put_device(spent.but(hidden=device.hidden and (draft.secret or unseen)))
    if device.damage:
        harm, soaked = AbilityRun(draft, device.name, None), draft.rules.rulings.armor_soaks_devices
        harm.run((DamageStep.model_construct(damage=str(device.damage), soaked=soaked),), [victim])
        draft.say("", victim, vague="", damage=harm.damage.get(victim.id, 0))
    if (poison := device.poison) and not draft.table[victim.id].state.dead:
        lay = ConditionStep(condition=poison.name, **poison.model_dump(exclude={"name"}))
        poisoning = AbilityRun(draft, poison.name, None)
        poisoning.run(
            (ResistStep.model_validate({"resist": "health", "difficulty": device.resist, "failure": [lay]}),), [victim]
        )
        if not poisoning.waiting:
            draft.say("", victim, poisoned=bool(poisoning.laid))
