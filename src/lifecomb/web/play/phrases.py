"""What the scripts say, by the keys that they use. Blanks in braces are filled in by the script."""

from django.utils.translation import gettext as _


def phrases() -> dict[str, str]:
    return {
        "go": _("Go"),
        "stop": _("Stop"),
        "rate": _("{rate}/s"),
        "rateInFull": _("Generations a second: {rate}"),
        "counts": _("Generation {generation}, population {population}."),
        "cursor": _("Column {column}, row {row}: {state}."),
        "alive": _("alive"),
        "empty": _("empty"),
        "offBoard": _("off the board"),
        "floating": _("Move the pattern with Shift and the arrows, and place it with Enter."),
        "copied": _("Copied."),
        "working": _("Working…"),
        "tuned": _("HexLife, changed"),
        "wrapped": _("wrapped, {size}"),
        "walled": _("walled, {size}"),
        "selected": _("Cells selected: {count}."),
        "ownVersion": _("This is the colony as you left it. Load brings back the original."),
        "pointAtCell": _("Point at a cell to see its sum"),
        "survives": _("Sum {sum}: it survives"),
        "dies": _("Sum {sum}: it dies"),
        "isBorn": _("Sum {sum}: a cell is born"),
        "staysEmpty": _("Sum {sum}: it stays empty"),
        "refused": _("That did not work: {cause}."),
        "offline": _("The server cannot be reached. You can still draw and play."),
        "tooBig": _("The colony has grown too big for this page. Save it as RLE, and the lifecomb command can go on."),
        "fileTooBig": _("The file is over 10 MB. The lifecomb command can run it."),
        "doesNotFit": _("The cells would not all fit on the board."),
        "otherLattice": _("That pattern is for the other kind of grid. Use Load to open it."),
        "otherRule": _("The pasted pattern is meant for the rule {rule}. Here it will follow this board’s rule."),
        "linkTooLong": _("This colony is too big for a link. Save it as RLE instead."),
        "badLink": _("This link is damaged or cut short. Ask for it again."),
        "badDraft": _("Your draft could not be opened. It has not been deleted."),
        "draftNotSaved": _("The browser has no room to keep all of this. Save it as RLE before you leave."),
    }
