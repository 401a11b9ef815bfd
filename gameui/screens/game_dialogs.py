"""What a person is asked during a game."""

from functools import partial

from engine.play.advice import Blunder
from gameui.boards import load_view
from gameui.playing.sitting import Sitting
from gameui.widgets.button import Button, Look
from gameui.widgets.dialog import Dialog

REFUTATION_PLIES = 4


def resignation(sitting: Sitting) -> Dialog:
    table, game = sitting.table, sitting.table.game
    side = table.mover if table.mover in sitting.people else sitting.people[0]
    buttons = [Button("Resign", partial(sitting.concede, side), look=Look.PRIMARY)]
    words = f"{game.side_names[side.other]} will win{' the match' * sitting.between_games}."
    if (move := game.concession(table.position, side)) is not None:
        after = game.after(table.position, move)
        words = f"{game.move_text(table.position, move)}. {words}"
        if game.outcome([after]) is None:
            words = f"{load_view(game.name).interlude(after)}, and the match goes on."
            buttons.append(Button("Resign the match", partial(sitting.resign, side)))
    return Dialog(f"Resign as {game.side_names[side]}?", words, buttons, dismiss="Play on")


def draw_offer(sitting: Sitting) -> Dialog:
    """From the person to move, to the other."""
    names, side = sitting.table.game.side_names, sitting.table.mover
    accept = Button("Accept", sitting.agree_draw, look=Look.PRIMARY)
    title, words = f"{names[side]} offers a draw", f"Does {names[side.other]} accept?"
    return Dialog(title, words, [accept], dismiss="Decline")


def blunder(sitting: Sitting, found: Blunder) -> Dialog:
    """It shows what goes wrong, and leaves the better move to be found."""
    game = sitting.table.game
    move, *rest = game.line_texts(found.position, found.played.moves[:REFUTATION_PLIES])
    before, after = (game.winning_chance(line) for line in (found.best, found.played))
    words = f"Your winning chance falls from {before:.0%} to {after:.0%}."
    if game.has_dice:
        words = f"It loses {found.best.score - found.played.score:.2f} of {game.worth_name}."
    elif rest:
        words += f" The engine expects {' '.join(rest)} to follow."
    take_back = Button("Take it back", sitting.take_back, look=Look.PRIMARY)
    return Dialog(f"{move} looks like a blunder", words, [take_back], dismiss="Play it")
