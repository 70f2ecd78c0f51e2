"""What is said of any kind of fight."""

from poltroon.records.games import Kind

NONE_HERE: dict[Kind, str] = {
    "duel": "There is no duel in this channel. `/duel` starts one.",
    "encounter": "No encounter is running in this channel. `/encounter start` begins one.",
    "tournament": "There is no tournament in this channel. `/tournament` opens one.",
}
GONE = "That fight is no longer here: it was moved, deleted or pruned."
OVER = "That fight is over."
NOT_ALLOWED = "Nobody is allowed to do that. Nothing was changed."
STALE = "That button is from an earlier moment, so nothing was changed."
USER_FULL = "You have {fights} open, which is the limit. End some first."
SERVER_FULL = "This server has {fights:,} fights open, which is the limit. End some first."
LOG_FULL = "This fight's record is full, so nothing was changed. End it, and start another."
ENCOUNTER_HERE = (
    "This channel already has an unfinished encounter. End it first, or use a thread. `/encounter"
    " status` shows it."
)
TOURNAMENT_HERE = (
    "This channel already has an unfinished tournament. End it first, or use a thread."
)

MOVED_DOWN = "-# The board has moved down."
REMINDER = "⏰ Time is running out. {waiting}"
UNPOSTED = "The {kind} in <#{channel}> is saved, but I cannot post it. {advice}"
BRING = "`/encounter bring` moves it to another channel."
WITHHELD = "Discord would not accept this message. Its results are saved, and in the export."

NONE_FINISHED = (
    "No fight has finished in this channel. A seed is revealed only at the end; to check an"
    " exported fight, attach it under `file:`."
)
NOT_FINISHED = "A fight can be checked once it has rolled dice and ended."
RECORD_HIDDEN = "The record holds some of the GM's secrets, so only the GM can fetch it."
RECORD_TOO_LARGE = "The record is too large to attach."
RECORD = "To check it without trusting me, run `poltroon verify` on this file."
RECORD_WITH_SECRETS = f"{RECORD} It shows what you kept from the table."
ENDED_AT = "This {kind} ended {when}."
NOT_THE_NEWEST = (
    " A newer fight was started here. Each has its own **Verify** button, once it has rolled"
    " dice and ended."
)
