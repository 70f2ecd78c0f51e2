from bot.core.caller import Verbs
from bot.help import reference

VERBS: Verbs = {
    "rules": lambda caller: reference.explain_rule(
        caller, caller.press.choice or caller.press.arg(0)
    ),
    "help": reference.show_help,
    "foe": lambda caller: reference.bestiary(caller, caller.press.choice),
    "bestiary": reference.bestiary,
}
