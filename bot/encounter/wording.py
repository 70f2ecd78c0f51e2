"""What is said when the bot moves an encounter on."""

WAITING = "Waiting for {tasks}"
CHALLENGE_OUTDATED = (
    "Things have changed for the champions, so the challenge is off. It can be made again."
)
CHALLENGE_LAPSED = "Nobody took up the challenge in time, and the fight goes on."
NOT_NOW = "That cannot be done now."
ROUND_FULL = "This round has had as many changes as it can hold. Resolve it, and then make more."
TOO_MANY_CONDITIONS = "A figure has at most {most} conditions. Lift one first."

# What an undo takes back, as plain text to follow the word “Undo”
DID_ROUND = "round {round}"
DID_MOVE = "this round's last move"
DID_EXCHANGE = "the duel's last exchange"
