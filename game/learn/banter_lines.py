"""What each of the eight opponents has to say, and at which moment."""

from enum import Enum, auto

from game.words.i18n import N_


class Moment(Enum):
    """As the computer sees it: a raid is a stone in ground that the other colour held."""

    START = auto()
    MY_SEAL = auto()
    YOUR_SEAL = auto()
    MY_RAID = auto()
    YOUR_RAID = auto()
    AHEAD = auto()
    BEHIND = auto()
    WON = auto()
    LOST = auto()
    DRAW = auto()


_SPORE = (
    (Moment.START, N_("Hello! Is this the ground? I love it!")),
    (Moment.START, N_("Ooh, a game! I'll try not to float away.")),
    (Moment.MY_SEAL, N_("Look, I made a little room!")),
    (Moment.MY_SEAL, N_("Did I do that? I did that!")),
    (Moment.YOUR_SEAL, N_("Wow! How did you close that?")),
    (Moment.YOUR_SEAL, N_("What a pretty fence. Where's the door?")),
    (Moment.MY_RAID, N_("Oops, is this your garden?")),
    (Moment.YOUR_RAID, N_("A visitor! I should have tidied up.")),
    (Moment.AHEAD, N_("Am I winning? What do I do now?")),
    (Moment.BEHIND, N_("You're ever so good at this.")),
    (Moment.WON, N_("I won? By accident! Again, again!")),
    (Moment.WON, N_("That was fun! I bet you get me next time.")),
    (Moment.LOST, N_("You won! I'm telling all the other spores.")),
    (Moment.LOST, N_("When I grow up, I want to play like you.")),
    (Moment.DRAW, N_("The same? So we both win!")),
)
_BUTTON = (
    (Moment.START, N_("I've been practising all morning!")),
    (Moment.START, N_("Ready! Ready! Are you ready? I'm ready!")),
    (Moment.MY_SEAL, N_("All buttoned up!")),
    (Moment.MY_SEAL, N_("Just like in my book!")),
    (Moment.YOUR_SEAL, N_("Wait, let me write that one down.")),
    (Moment.YOUR_SEAL, N_("Gold star for you!")),
    (Moment.MY_RAID, N_("Small enough to squeeze in!")),
    (Moment.YOUR_RAID, N_("Hey! I was just about to close that.")),
    (Moment.AHEAD, N_("The practice is working!")),
    (Moment.BEHIND, N_("This part wasn't in my book.")),
    (Moment.WON, N_("Hooray! Shall we practise together?")),
    (Moment.WON, N_("My tip: close the gaps in your fence!")),
    (Moment.LOST, N_("Brilliant! Will you teach me that?")),
    (Moment.LOST, N_("I take my cap off to you. Well, I would.")),
    (Moment.DRAW, N_("A tie! We must have read the same book.")),
)
_PUFFBALL = (
    (Moment.START, N_("Mind the dust. I sneeze when I think.")),
    (Moment.START, N_("A plan? The wind will bring one.")),
    (Moment.MY_SEAL, N_("Poof! That bit's mine.")),
    (Moment.MY_SEAL, N_("A cosy spot for a nap.")),
    (Moment.YOUR_SEAL, N_("Not even a breeze gets in there.")),
    (Moment.YOUR_SEAL, N_("Ah… ah… atchoo! Nicely done.")),
    (Moment.MY_RAID, N_("Just drifting through!")),
    (Moment.YOUR_RAID, N_("Who left the window open?")),
    (Moment.AHEAD, N_("The wind is blowing my way!")),
    (Moment.BEHIND, N_("I'm running out of puff.")),
    (Moment.WON, N_("A lucky gust! Another go?")),
    (Moment.WON, N_("Winds change, you know. Try me again.")),
    (Moment.LOST, N_("You blew me away!")),
    (Moment.LOST, N_("Poof goes my game. Well played!")),
    (Moment.DRAW, N_("Not a breath of wind between us.")),
)
_INKCAP = (
    (Moment.START, N_("A blank page. How lovely.")),
    (Moment.START, N_("Let us draw something beautiful.")),
    (Moment.MY_SEAL, N_("Framed, and signed.")),
    (Moment.MY_SEAL, N_("One line, and not a single drip.")),
    (Moment.YOUR_SEAL, N_("Oh, what a graceful line.")),
    (Moment.YOUR_SEAL, N_("I wish I had drawn that.")),
    (Moment.MY_RAID, N_("Forgive me. I seem to have dripped.")),
    (Moment.YOUR_RAID, N_("A blot! On my masterpiece!")),
    (Moment.AHEAD, N_("The picture is coming together.")),
    (Moment.BEHIND, N_("I feel a sad poem coming on.")),
    (Moment.WON, N_("A fine sketch. Shall we turn the page?")),
    (Moment.WON, N_("Every artist needs a few rough drafts.")),
    (Moment.LOST, N_("A masterpiece. I shall hang it up.")),
    (Moment.LOST, N_("I'm not crying. It's only ink.")),
    (Moment.DRAW, N_("Perfect symmetry. I could weep.")),
)
_CHANTERELLE = (
    (Moment.START, N_("Do sit down, dear. Tea?")),
    (Moment.START, N_("How kind of you to call. Shall we?")),
    (Moment.MY_SEAL, N_("This table is reserved, I'm afraid.")),
    (Moment.MY_SEAL, N_("Just a small slice for me.")),
    (Moment.YOUR_SEAL, N_("My, what a generous helping.")),
    (Moment.YOUR_SEAL, N_("Exquisite. I am only a little jealous.")),
    (Moment.MY_RAID, N_("Pardon my elbows!")),
    (Moment.YOUR_RAID, N_("One usually knocks, dear.")),
    (Moment.AHEAD, N_("Things are looking rather golden.")),
    (Moment.BEHIND, N_("Goodness. I nearly spilt my tea.")),
    (Moment.WON, N_("Delightful. You must come again.")),
    (Moment.WON, N_("You made me work for that, dear.")),
    (Moment.LOST, N_("Beaten, and so politely. Bravo!")),
    (Moment.LOST, N_("The last biscuit is yours. You earned it.")),
    (Moment.DRAW, N_("Half each. How very civilised.")),
)
_MOREL = (
    (Moment.START, N_("Ah, a new experiment. Let us begin.")),
    (Moment.START, N_("I have eleven plans. I forget where.")),
    (Moment.MY_SEAL, N_("Exactly as calculated.")),
    (Moment.MY_SEAL, N_("That was plan number seven.")),
    (Moment.YOUR_SEAL, N_("Fascinating. Quite watertight.")),
    (Moment.YOUR_SEAL, N_("Full marks for that wall.")),
    (Moment.MY_RAID, N_("I have found a gap in your theory.")),
    (Moment.YOUR_RAID, N_("Great truffles! My monocle!")),
    (Moment.AHEAD, N_("The figures now favour me.")),
    (Moment.BEHIND, N_("Hmm. That gives me a new wrinkle.")),
    (Moment.WON, N_("Find the turn that did it, then try again.")),
    (Moment.WON, N_("A lost game is the best teacher. After me.")),
    (Moment.LOST, N_("The pupil outgrows the professor!")),
    (Moment.LOST, N_("Remarkable. I must rewrite my book.")),
    (Moment.DRAW, N_("The equation balances. Splendid.")),
)
_FLY_AGARIC = (
    (Moment.START, N_("Yes, darling, the spots are real.")),
    (Moment.START, N_("Lights! Music! And now, me.")),
    (Moment.MY_SEAL, N_("Ta-da! You may applaud.")),
    (Moment.MY_SEAL, N_("Every star needs a dressing room.")),
    (Moment.YOUR_SEAL, N_("Are you stealing my scene?")),
    (Moment.YOUR_SEAL, N_("Such style. Did you learn it from me?")),
    (Moment.MY_RAID, N_("I do love to make an entrance.")),
    (Moment.YOUR_RAID, N_("No visitors backstage!")),
    (Moment.AHEAD, N_("And the spotlight comes back to me.")),
    (Moment.BEHIND, N_("This is not in the script!")),
    (Moment.WON, N_("You have talent, darling. Encore?")),
    (Moment.WON, N_("Call that a rehearsal. Now the real show!")),
    (Moment.LOST, N_("A star is born. Take your bow!")),
    (Moment.LOST, N_("I faint! I wilt! I am most impressed.")),
    (Moment.DRAW, N_("Very well. We share the poster.")),
)
_ARMILLARIA = (
    (Moment.START, N_("Welcome, little one. You have come far.")),
    (Moment.START, N_("I have waited a thousand years for a good game.")),
    (Moment.MY_SEAL, N_("The forest closes, slowly.")),
    (Moment.MY_SEAL, N_("Moss will grow here.")),
    (Moment.YOUR_SEAL, N_("Good. Your roots go deep.")),
    (Moment.YOUR_SEAL, N_("Keep that clearing. You grew it well.")),
    (Moment.MY_RAID, N_("I was already under your feet.")),
    (Moment.YOUR_RAID, N_("Something tickles my roots.")),
    (Moment.AHEAD, N_("The season turns.")),
    (Moment.BEHIND, N_("The old trees are whispering about you.")),
    (Moment.WON, N_("Every oak was an acorn. Come back.")),
    (Moment.WON, N_("You are growing. I can wait.")),
    (Moment.LOST, N_("At last. The forest will remember you.")),
    (Moment.LOST, N_("A thousand years, and worth the wait.")),
    (Moment.DRAW, N_("There is room in the forest for two.")),
)
LINES = {
    1: _SPORE,
    2: _BUTTON,
    3: _PUFFBALL,
    4: _INKCAP,
    5: _CHANTERELLE,
    6: _MOREL,
    7: _FLY_AGARIC,
    8: _ARMILLARIA,
}
