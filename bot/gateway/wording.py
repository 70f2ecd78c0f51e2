"""What Discord's faults mean, and what a person can do about them."""

NEEDS_PERMISSIONS = (
    "Someone with Manage Channels must give me View Channel, Send Messages and Embed Links there."
)
NEEDS_THREAD_PERMISSIONS = (
    "Someone with Manage Channels must give me View Channel, Send Messages in Threads and Embed"
    " Links in the thread's channel."
)
NEEDS_A_MENTION = "I am not in that private thread. Mention me there once, and I will be."
NEEDS_ONE_OF_THEM = (
    "If it is a private thread, mention me there once. If not, someone with Manage Channels must"
    " give me View Channel, Embed Links and Send Messages, or in a thread Send Messages in Threads."
)
MAY_SHOW_EMPTY = (
    "My messages here may show up empty. Someone with Manage Channels must give me Embed Links."
)
NOT_UPLOADED = "Discord did not take the file. Ask for it again."
NOT_ON_THE_SERVER = "{user} is not on this server. Choose someone who is."
NEEDS_ATTACH_FILES = "I need the Attach Files permission here to send you that."
UPLOADS_BLOCKED = (
    "Discord has blocked uploads on this server, so I cannot send the file. No permission changes"
    " that: the server's owner can ask Discord's support."
)
PICTURE_NOT_KEPT = "Discord dropped a picture from an edit, so every edit will now upload its own."
CHANNEL_DELETED = "The channel was deleted."
THREAD_LOCKED = "The thread is locked. Someone with Manage Threads must unlock it."
AUTOMOD = "AutoMod blocked it, probably for a name. An admin can exempt my role."
FORCED_PRIVATE = "Only you can see that here. Ask an admin to add me to the server."
FORM_NEEDS_A_CLICK = "A form can only answer a click or a command."
FORM_TOO_LATE = "I was too slow to open the form. Try again."
PLAIN_FORM = "Your answers"
DONE = "Done."
RESTARTING = "I am restarting, so nothing was changed. Try again in a minute."
COMMAND_CHANGED = "That command has changed. Reload Discord and try again."
IS_A_BOT = "{user} is a bot. Choose a person."
NOT_FETCHED = "I could not fetch that file from Discord. Attach it again."
RUNNING = "Poltroon is running. Invite it: {link}"
HAS_ENDPOINT = (
    "The application has an Interactions Endpoint URL, so Discord sends every command there and"
    " none to this bot. Clear it under General Information in the developer portal."
)
TOO_MANY_LOGINS = (
    "This is start number {logins} today. Waiting {seconds} seconds, because Discord resets a token"
    " after 1,000 logins in a day."
)
UNKNOWN_NAME = "someone"

# `poltroon doctor --channel`
HTTP_ERROR = "HTTP {status}, code {code}"
REQUEST_FAILED = "failed ({reason}). {advice}"
NO_SUCH_CHANNEL = "There is no such channel. In Developer Mode, right-click one to copy its id."
NEEDS_ATTACH_FILES_TOO = "Boards will have words for a picture until I am given Attach Files."
_REPORT = "Please report this."
# What is assumed, and what it means if that is false.
ASSUMPTIONS = {
    "post": ("a board arrives whole", "the board lost its text. Give me Embed Links there."),
    "buttons": ("they keep their ids", f"they came back changed, so clicks may fail. {_REPORT}"),
    "upload": ("the board shows its picture", f"the board came back without it. {_REPORT}"),
    "alt text": (
        "the picture keeps its description",
        f"it was dropped, so screen readers may not read the standings. {_REPORT}",
    ),
    "nonce": (
        "a repeated post makes no second board",
        f"a repeated post made a second board, so an outage could too. {_REPORT}",
    ),
    "history": (
        "I can find a board that an outage doubled",
        "I could not find a board that an outage doubled. Give me Read Message History there.",
    ),
    "menu reset": (
        "an empty edit changes nothing",
        f"an empty edit changed the board, so using its menu could too. {_REPORT}",
    ),
    "edit": ("an edit changes the board", f"the board came back unchanged. {_REPORT}"),
    "picture kept": (
        "an edit keeps the picture without a new upload",
        "an edit dropped the picture. The bot notices this, and uploads it with every edit, which"
        f" is slower. {_REPORT}",
    ),
    "picture replaced": (
        "a new picture takes the old one's place",
        f"the new picture did not take the old one's place. {_REPORT}",
    ),
    "delete": ("the test board is gone", "the test board is still there. Delete it by hand."),
}
