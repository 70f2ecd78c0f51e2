"""A duel's refusals."""

ONE_OPPONENT = "Choose an `opponent:`, or name an `npc:`, but not both."
NOT_YOURS_TO_CALL_OFF = (
    "Calling off a duel needs the Manage Server permission. Its duellists can **Withdraw**,"
    " **Decline** or **Yield**, and `/duel` alone brings back its board."
)
CALLED_OFF = "The duel is called off."
EMPTY_CORNER = "Give each corner a fighter (`first:`, `second:`) or a player."
SELF_DUEL = "Nobody can duel themselves. Choose someone else, or name an `npc:`."
TAKEN_UP = "That challenge has been taken up already."
NOT_YOURS_TO_ACCEPT = "That is not yours to accept."
NOT_YOURS_TO_DECLINE = "That is not yours to decline."
NOT_YOURS_TO_WITHDRAW = "That is not yours to withdraw."
NOT_BEGUN = "The duel has not begun."
NOT_A_DUELLIST = "Only the duellists can do that."
NOT_THE_HERO = "The choice is the hero's."
NPC_CANNOT_YIELD = "Only a player's own fighter can yield. Press **Roll**."
NOT_YOUR_REMATCH = "Only the duellists can ask for a rematch. `/duel` starts your own."
OPPONENT_GONE = "One of the two has deleted their data, so there is no rematch."
REMATCHED = "A rematch has been offered already."
CHALLENGED_ALREADY = (
    "You have that very challenge open already. `/duel` alone brings back its board."
)
BROUGHT_BACK = "You have that very challenge open already, so I have brought its board back."
PESTERING = (
    "{most} of your challenges to {user} within an hour were declined, withdrawn or left to lapse."
    " You can challenge them again {when}, or they can challenge you."
)
TOO_MANY_CHALLENGES = (
    "{user} has yet to answer {most} challenges from you. Wait, or **Withdraw** one. `/duel` alone"
    " brings back their boards."
)
REALLY_YIELD = "Yield, and lose the duel?"
YIELD_SURE = "Yes, I yield"
YIELDED = "You have yielded."
BARE_NAME = "A bare name is an ordinary fighter. For the bestiary's, type “{foe}”."
