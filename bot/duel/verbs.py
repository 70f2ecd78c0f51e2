from bot.core.caller import Verbs
from bot.duel import challenges

VERBS: Verbs = {
    "accept": challenges.accept,
    "decline": challenges.decline,
    "withdraw": challenges.withdraw,
    "call-off": challenges.call_off,
    "roll": challenges.roll,
    "choose": challenges.choose,
    "stance": challenges.pick,
    "yield": challenges.give_in,
    "rolls": challenges.show_dice,
    "rematch": challenges.rematch,
}
