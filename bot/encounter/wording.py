"""An encounter's refusals and confirmations. Whole messages are in `screens`."""

# Setting up
PARTY_NAME, FOES_NAME = "Party", "Foes"
NO_FOES_NAMED = "Name the foes, as in `foes: 3 goblins, ogre`."
DIFFICULTY_UNUSED = "You named the foes, so `difficulty:` changes nothing. The lobby rates them."
NO_VICTORY = "Only a party that has won can press on. **Rematch** tries this fight again."
NOT_THE_LATEST = "There has been another fight here since. Press on from the latest one."
NOBODY_LEFT = "None of the players' figures is alive to press on. **Rematch** starts afresh."
NOTHING_PREPARED = "You have prepared nothing in this campaign. Use `/encounter prepare`."
SCENARIO_TOO_LONG = "A saved scenario holds {most:,} characters. Cut its dice and rounds."
PREPARED = (
    "Saved **{name}**: {foes}. Choose it under `saved:` in `/encounter start` or `/encounter"
    " forecast`."
)
REALLY_REPLACE = (
    "You have prepared **{name}** already: {foes}. Replace it, or use the command again with"
    " another name."
)
REPLACE_IT = "Replace it"
PREPARED_DELETED = "Deleted **{name}**."
NO_PARTY = (
    "There is no party to try it against. Start an encounter and have players **Join**, or have"
    " them save characters with `/character create`."
)
NO_FOES = "There are no foes. `/gm reinforce` adds some."

# Seats
ALREADY_IN = "You are in, as {figures}. `/encounter join` adds another figure."
ALREADY_HERE = "{figure} is already in this fight."
TOO_MANY_FIGURES = "You run {figures} figures, which is the limit. Ask the GM for more."
TOO_HURT = "{figure} is too badly hurt to fight. `/rest` first."
DEAD = "{figure} is dead. Ask the GM, or make a new character with `/character create`."
TABLE_CLOSED = "The GM has closed this fight to newcomers. They can open it with the **GM** button."
ASKED_THE_GM = "That needs the GM's consent. I have asked, and {figure} joins if they agree."
TOO_MANY_REQUESTS = "The GM has {most} requests to join waiting. Try again when they have answered."
REQUEST_GONE = "That request has been answered or changed."
TURNED_AWAY = "{user}, the GM has declined your request to join."
TURNED_AWAY_FOR_GOOD = "The GM has declined twice. They can still seat you, with `/gm hand`."
REQUEST_WITHDRAWN = "Your request to join is withdrawn."
ADMITTED = "{figure} is in."
DECLINED = "Declined."
JOINED = "You fight as {sheet}."
JOINED_AS_CASTER = "You fight as {sheet}. Casters start protected; `/guard` changes that."
NO_SEAT = "You have no such seat to leave. `/gm remove` takes out other figures."
LEFT = "{figures} left."
LEFT_TO_THE_BOT = "The bot now leads {figures}."
LEADS = "{figure} leads."
AWAY = "The bot leads {figures} until you use `/encounter away` again."
BACK = "Welcome back. You lead {figures}."

# Rights
NO_FIGURE = "You have no figure standing in this fight. `/encounter join` brings one in."
OUT = {
    "unconscious": "{figure} is out cold. A friend's remedy can wake them, and so can a victory.",
    "dead": "{figure} is dead. With the GM's consent, `/encounter join` brings in someone new.",
    "escaped": "{figure} has escaped, and is out of this fight.",
}
WHICH_FIGURE = "Say which figure, with `figure:`."
WAITING = "Waiting for {tasks}"
NOT_THE_GM = "Only the GM, {gm}, can do that."
NOT_YOUR_FIGURE = "{figure} takes orders from {player}, not from you."
NOT_THE_LEADER = "That is for the leader of {side}, {leader}."

# Orders
SPEECH_LENGTH = "Write 1 to {most} characters. You wrote: {text}"
CHOICE_GONE = "That choice is no longer there. Open **Orders…** again."
HAS_AN_ORDER = "{order} That order stands."
DO_INSTEAD = "{action} instead"
SAME_AS_ATTACK = "What the Attack button does"
UNHURT = "{figure} is unhurt, so nothing was spent. Choose someone who is wounded."
TOO_MUCH_SAID = "A figure says up to {most} characters a round. You wrote: {text}"
LED_BY_THE_BOT = "{refusal} `/gm lead` makes them wait for you."
WILL_SLIP_AWAY = "{figure} will slip away when the side moves."
WILL_STAY = "{figure} will stay."
GUARDS = "{figure} stands guard."
PROTECTED = (
    "{figure} is protected until you say `/guard`. Blows reach them, and they strike, only after"
    " every guard has been attacked; spells ignore this."
)
PROTECTED_BY_NOBODY = PROTECTED + " But nobody is left to stand guard."
NOTHING_HAPPENED = "Nobody was in reach."
IN_THE_REPORT = "It will be in the round's report."
SURRENDERED = "{side} surrendered."
STANDING_RANGE = "{side} will make for {range} range, then hold."
STANDING_ACTION = "{figures} will {action} every round."
STANDING_ENDS_BY = "`/encounter standing` alone ends standing orders."
STANDING_ENDED = "Your standing orders are ended."

# The GM's tools
RESOLVED = "Resolved."
ENDED = "Ended. `/gm undo` takes that back."
RANGE_SET = "The range is {range}."
WOUNDED = "{figure} has {wounds} wounds and is {status}."
GRANTED = "{figure}'s modifiers are changed, from this round."
AFFLICTED = "{figures}: {effect} ({described})."
LIFTED = "{figures}: no longer {effect}."
SPARED = "It made no difference to {figures}."
REINFORCED = "{figures} joined."
REMOVED = "{figure} is removed."
ALREADY_THEIRS = "They lead {figure} already."
HANDED = "{figure} is now led by {player}."
HANDED_TO_THE_BOT = "{figure} is now led by the bot."
NEW_GM = "{gm} is now the GM."
GM_LEADS = "{side}: {temper}, {doctrine}; figures with no player are led by you."
BOT_LEADS = "{side}: {temper}, {doctrine}; figures with no player are led by the bot."
NO_RULING = "Nobody is waiting for a ruling."
NOTHING_TO_UNDO = (
    "There is nothing to undo. Undo reaches {steps} steps back, and lasts {days} days past an"
    " ending."
)
UNDO_OVERTAKEN = (
    "Something else has been done since that button was made, so nothing was undone. Press **GM**"
    " again."
)
WHICH_FIGHT = "Choose one of your own encounters from the list under `fight:`."
JUST_MOVED = "That encounter has just moved. Try again."
NOTHING_TO_EXPORT = "The fight has not begun, so there is nothing to export yet."
EXPORTED = "The fight so far, as Markdown."

# What an undo takes back, as plain text to follow the word “Undo”
DID_ROUND = "round {round}"
DID_MOVE = "this round's last move"
DID_BEGIN = "the start of the fight"
DID_RESOLVE = "the rest of the fight"
DID_END = "the ending"
DID_SURRENDER = "the surrender"
DID_JOIN = "{figure}'s joining"
DID_LEAVE = "{figure}'s leaving"
DID_PROMOTE = "making {figure} the leader"
DID_RANGE = "the change of range"
DID_WOUND = "the wounding of {figure}"
DID_HEAL = "the healing of {figure}"
DID_GRANT = "the modifier on {figure}"
DID_AFFLICT = "the condition on {figures}"
DID_REINFORCE = "the reinforcements"
DID_REMOVE = "the removal of {figure}"
DID_HAND = "the handing over of {figure}"
DID_SEAT = "the change of GM"
DID_LEAD = "the change in how a side is led"
DID_SETTINGS = "the change of settings"
DID_HIDE = "the hiding of the foes' numbers"
DID_RULE = "the ruling for {figure}"
