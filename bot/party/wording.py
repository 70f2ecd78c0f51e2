"""The party's refusals and confirmations."""

GONE = "That character is no longer in this campaign. `/party` shows who is."
NOTHING_CARRIES = "Wounds do not carry between fights here. A GM can change that in `/party`."
USE_HEAL = "In a fight, a remedy takes the place of an attack. Use `/heal`."
NO_USE_FOR_IT = "That needs a remedy with a use left, and someone who is wounded but alive."
STILL_FIGHTING = "You can rest once this fight ends."
RESTED = "{name} is healed, and has every use back."
ELSEWHERE = "{name} is in a fight in <#{channel}>. Use `/party` there."
