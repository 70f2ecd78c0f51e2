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
CHANNEL_DELETED = "The channel was deleted."
THREAD_LOCKED = "The thread is locked. Someone with Manage Threads must unlock it."
AUTOMOD = "AutoMod blocked it, probably for a name. An admin can exempt my role."
FORCED_PRIVATE = "Only you can see that here. Ask an admin to add me to the server."
FORM_NEEDS_A_CLICK = "A form can only answer a click or a command."
FORM_TOO_LATE = "I was too slow to open the form. Try again."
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
