"""A sentence on each step of a traced search, and a word or two on each node."""

from engine.lab.tree import Ending, Node, Role, Tree, Visit

ROLL_WAYS = 36


def describe(tree: Tree, step: int) -> str:
    node = tree.steps[step]
    parts = [_arrival(tree, node)] if step == node.entered else []
    if step == node.left:
        parts += [_result(tree, node), _consequence(tree, node)]
    else:
        parts.append(_task(tree, node))
    return " ".join(filter(None, parts))


def chance_text(chance: float) -> str:
    return f"{round(chance * ROLL_WAYS)}/{ROLL_WAYS}"


def skipped_text(node: Node) -> str:
    """What became of the moves that a node never searched; empty if it searched them all."""
    if node.role is Role.CHANCE and node.untried:
        return f"Cut-off: {_count(node.untried, 'roll')} skipped"
    if not node.untried or not node.children:
        return ""
    moves = _count(node.untried, "move")
    return f"Cut-off: {moves} skipped" if node.is_cut else f"{moves} judged hopeless"


def tag(tree: Tree, node: Node) -> str:
    """A word or two on whatever is unusual about a node."""
    if node.chance is not None:
        return f"chance {chance_text(node.chance)}"
    if node.ending is Ending.KNOWN:
        return "game over" if tree.is_over(node) else "known value"
    if node.ending in (Ending.RECALLED, Ending.GUESSED):
        return "table hit" if node.ending is Ending.RECALLED else "pruned by a guess"
    if node.is_abridged:
        return "not all kept"
    if node.visit is Visit.AGAIN:
        return "searched again"
    return "quiescence" if node.is_quiescent else ""


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def _who(node: Node) -> str:
    return "MAX" if node.maximises else "MIN"


def _arrival(tree: Tree, node: Node) -> str:
    if node.parent is None:
        side = tree.game.side_names[tree.game.mover(tree.history[-1])]
        return f"{side} is to move, so {side} is MAX and wants the highest value."
    who, name = _who(node.parent), tree.name(node)
    match node.visit:
        case Visit.ROLL:
            return f"Suppose {who} rolls {name}, a chance of {chance_text(node.chance or 0)}."
        case Visit.PASS:
            return f"{who} tries passing: if even that is good enough, some move surely is."
        case Visit.SECOND_LOOK:
            return "A shallower search of the same position tests a guess about it."
        case Visit.AGAIN:
            return f"{name} looked better than expected, so {who} searches it more closely."
    if node.is_quiescent:
        return f"Past the horizon, quiescence follows {who}’s forcing move {name}."
    return f"{who} tries {name}."


def _task(tree: Tree, node: Node) -> str:
    if node.role is Role.CHANCE:
        return f"The dice come next, so each of {_who(node)}’s rolls is looked at."
    if node.standing is not None:
        standing = tree.text(node.standing)
        return f"{_who(node)} could settle for {standing}, but first tries the forcing moves."
    if node.depth == 0 and node.is_abridged:
        return f"{_who(node)} may still try the forcing moves."
    if node.depth == 0:
        return f"{_who(node)} must answer the threat before anything can be scored."
    plies = "1 ply" if node.depth == 1 else f"{node.depth} plies"
    return f"{_who(node)} chooses here, with {plies} left to look ahead."


def _result(tree: Tree, node: Node) -> str:
    value = tree.value_text(node)
    if node.ending is Ending.RECALLED:
        return f"This position came up before, so the table answers at once: {value}."
    if node.ending is Ending.GUESSED:
        return f"{_who(node)} stands so well that a full search is skipped on a guess: {value}."
    if node.is_abridged:
        return f"The trace is full, so not all the search from here was kept. It gives {value}."
    return _backed_up(tree, node) if node.children else _leaf(tree, node)


def _leaf(tree: Tree, node: Node) -> str:
    value = tree.value_text(node)
    if tree.is_over(node):
        return f"The game is over: {value}."
    if node.ending is Ending.KNOWN:
        return f"A repetition, a table or the limits of the score settle it: {value}."
    return f"The search looks no further, and the evaluation says {value}."


def _backed_up(tree: Tree, node: Node) -> str:
    value = tree.value_text(node)
    if node.is_cut:
        return _cut_off(tree, node)
    if node.role is Role.CHANCE:
        return f"Weighted by their chances, the rolls after {tree.name(node)} average {value}."
    best = node.best_child(node.left)
    if best is None or node.value == node.standing:
        return f"No forcing move helps {_who(node)}, so the evaluation stands: {value}."
    where = "at the start" if node.parent is None else f"after {tree.name(node)}"
    if node.is_interrupted:
        return f"{_who(node)} can play {tree.name(best)} {where}, and that is enough: {value}."
    if node.relation:
        return f"No move {where} beats what {_who(node)} has elsewhere: {value}."
    return f"{_who(node)}’s best move {where} is {tree.name(best)}, so {value} is backed up."


def _cut_off(tree: Tree, node: Node) -> str:
    other, bound = ("MIN", node.beta) if node.maximises else ("MAX", node.alpha)
    words = (
        f"Cut-off. After {tree.name(node)}, {_who(node)} can get {tree.value_text(node)}, but"
        f" {other} is already sure of {tree.text(bound)} elsewhere and will never allow this."
    )
    thing = "roll" if node.role is Role.CHANCE else "move"
    return f"{words} That skips {_count(node.untried, thing)}." if node.untried else words


def _consequence(tree: Tree, node: Node) -> str:
    parent = node.parent
    if parent is None or parent.role is Role.CHANCE or node.relation:
        return ""
    if parent.best_child(node.left) is not node or parent.best_so_far(node.left) != node.value:
        return ""
    words = f"That is {_who(parent)}’s best so far"
    if tree.window(parent, node.left) == tree.window(parent, node.entered - 1):
        return f"{words}."
    return f"{words}, so {'α rises' if parent.maximises else 'β falls'} to it."
