from bot.core.caller import Verbs
from bot.party import care

VERBS: Verbs = {
    "party": care.show,
    "party-open": care.open_member,
    "party-ask": care.ask,
    "party-edited": care.edited,
    "party-wounds": care.change_wounds,
    "party-rest": care.rest,
    "party-remedy": care.use_remedy,
    "party-choices": care.ask_for_choices,
    "party-chosen": care.set_choices,
}
