"""A duel's refusals."""

ONE_OPPONENT = "Choose an `opponent:`, or name an `npc:`, but not both."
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
REMATCHED = "A rematch has been offered already."
CHALLENGED_ALREADY = (
    "{user} has that very challenge from you already. Wait for their answer, or **Withdraw** it."
)
TOO_MANY_CHALLENGES = (
    "{user} has yet to answer {most} challenges from you. Wait, or **Withdraw** one."
)
REALLY_YIELD = "Yield, and lose the duel?"
YIELD_SURE = "Yes, I yield"
YIELDED = "You have yielded."
BARE_NAME = "A bare name is an ordinary fighter. For the bestiary's, type “{foe}”."
