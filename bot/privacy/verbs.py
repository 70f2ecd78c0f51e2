from bot.core.caller import Verbs
from bot.privacy import requests

VERBS: Verbs = {
    "data-export": lambda caller: requests.export(caller, requests.pressed_for(caller)),
    "data-delete": lambda caller: requests.delete(caller, requests.pressed_for(caller)),
}
