"""The Practice page's sentences."""

from cartcore.criteria import Summary
from cartcore.homework import ByLevel, Measured, Scored, Slip, Verdict, WordedRule
from cartcore.homework.leaders import Leader
from cartcore.text import counted, number_text, percent_text
from cartcore.tree import Node, Tree

from ...display.markup import Child, Element, el, shortened
from ...display.words.sentences import rule_text
from ...display.words.vocabulary import Words, path_texts

LONGEST_MESSAGE = 320
# An answer that gets no tick is not always wrong.
VERDICTS: dict[Slip | None, str] = {
    Slip.TOO_FEW_DIGITS: "Too few digits. ",
    Slip.ROUNDED_EARLY: "",
    Slip.OTHER_MEASURE: "Another measure. ",
    Slip.BRANCH_FOR_EACH_LEVEL: "Another method. ",
}


def trouble(message: str) -> Element:
    return el("span.warning", shortened(message, LONGEST_MESSAGE), role="alert")


def place(tree: Tree, node: int) -> str:
    """Name a node by its last conditions."""
    texts = [shortened(text, 34) for text in path_texts(tree, node, 2)]
    if tree.nodes[node].depth > len(texts):
        texts.insert(0, "…")
    return " › ".join(texts) or "The root"


def _here(tree: Tree, node: int) -> list[Child]:
    rows = f" ({counted(tree.nodes[node].summary.rows, 'row')})"
    return ["the node where ", rule_text(path_texts(tree, node, 1)[0]), rows] if node else ["the root", rows]


def guessing(question: WordedRule, sides: tuple[Summary, Summary], least: int, how: str) -> Element:
    yes, no = sides
    barred = f"A leaf needs {least:,} rows, so this one is barred. " if min(yes.rows, no.rows) < least else ""
    shares = f" sends {counted(yes.rows, 'row')} to yes and {no.rows:,} to no. "
    return el(
        "span",
        rule_text(str(question), "active"),
        shares,
        el("span.warning", barred),
        el("span.muted", f"Which split would CART take? Pick a feature, {how}, then press Reveal."),
    )


def nothing_ticked(every: bool) -> Element:
    if every:
        return el("span", "Every row now goes to yes, which is no split. Untick a level.")
    return el("span", "Which split would CART take? Tick the levels that go to yes, or pick another feature.")


def rank_text(scored: Scored) -> str:
    if not scored.allowed:
        return "barred by the leaf minimum"
    joint = "joint " if scored.ties else ""
    return f"{joint}rank {scored.rank:,} of {counted(scored.candidates, 'candidate')}"


def is_best(scored: Scored) -> bool:
    return scored.allowed and scored.rank == 1


def _is_choice(scored: Scored) -> bool:
    return scored.same is not None and scored.choice is not None and scored.same.rule == scored.choice.rule


def revealed(words: Words, scored: Scored, stop: str) -> Element:
    """Set a guess beside CART's choice. `stop` says why CART makes a leaf here, if it does."""
    assert scored.choice is not None
    opening: list[Child] = [rule_text(str(scored.question), "active")]
    opening.append(f" has {words.score} {number_text(scored.score)}: {rank_text(scored)}. ")
    if is_best(scored) and not stop:
        opening.insert(0, el("b.best", "You found it. " if _is_choice(scored) else "As good as CART. "))
    best, score = rule_text(scored.choice.rule, "best"), number_text(scored.choice.score)
    if stop:
        return el("span", *opening, "The best is ", best, f", at {score}. {stop}, so CART makes a leaf.")
    if _is_choice(scored):
        return el("span", *opening, "It is CART's choice.")
    why = ""
    if is_best(scored):
        why = ", because it comes first" if scored.ties else ", and never tries your grouping"
    elif scored.gain <= 0:
        why = ". Yours gains nothing"
    elif scored.allowed and scored.choice.gain > 0:
        why = f". Yours has {percent_text(scored.gain / scored.choice.gain)} of its gain"
    return el("span", *opening, "CART takes ", best, f", at {score}{why}.")


def asking(tree: Tree, node: int, example: str) -> Element:
    return el(
        "span",
        "Type the split that you worked out at ",
        *_here(tree, node),
        ", such as ",
        rule_text(example),
        ", or just a feature's name, and press Enter. Add your score or gain to have it marked.",
    )


def _at(tree: Tree, node: int) -> list[Child]:
    return ["At ", *_here(tree, node), ", "]


def marked(tree: Tree, node: int, scored: Scored, verdict: Verdict) -> Element:
    if verdict.right:
        sign = el("b.best", "✓ ")
    else:
        sign = el("b.warning", VERDICTS.get(verdict.slip, "✗ Not quite. "))
    typed = scored.rule.feature if verdict.by_level else str(scored.question)
    split = rule_text(typed, "active")
    return el(
        "span",
        sign,
        verdict.sentence,
        el("span.muted", " This is for ", split, " at ", *_here(tree, node), "."),
    )


def checked(words: Words, node: int, scored: Scored) -> Element:
    figures = f" has {words.score} {number_text(scored.score)}, a gain of {number_text(scored.gain)}"
    told: list[Child] = [rule_text(str(scored.question), "active"), f"{figures}: {rank_text(scored)}. "]
    if scored.best_of_feature:
        told = ["the best split on this feature, ", told[0], ",", told[1]]
    elif scored.same is None:
        told.append("CART tries no candidate that divides the rows this way. ")
    elif str(scored.same.rule) != str(scored.question):
        told += ["It divides the rows as CART's candidate ", rule_text(scored.same.rule), " does. "]
    if _is_choice(scored):
        told.append(el("b.best", "It is CART's choice."))
    elif scored.choice:
        told += [
            "The best is ",
            rule_text(scored.choice.rule, "best"),
            f", at {number_text(scored.choice.score)}.",
        ]
    return el("span", *_at(words.tree, node), *told)


def beside_id3(words: Words, node: int, scored: Scored, entropy: Measured, levels: ByLevel) -> Element:
    """Set a feature's gain in ID3 beside its gain in CART. `entropy` measures the split in two."""
    name, split = shortened(scored.rule.feature, 40), rule_text(str(scored.question), "active")
    gain = el("b", number_text(levels.information_gain))
    if len(levels.levels) == 2:
        told: list[Child] = [f"{name} has two levels, so ID3 and CART make the same split: ", split]
        figures = f". It has {words.score} {number_text(scored.score)}, and an information gain of "
        return el("span", *_at(words.tree, node), *told, figures, gain, ".")
    return el(
        "span",
        *_at(words.tree, node),
        f"ID3 gives each of the {len(levels.levels):,} levels of {name} a branch, ",
        "for an information gain of ",
        gain,
        f". CART always splits in two. Its best split on {name}, ",
        split,
        ", has an information gain of ",
        el("b", number_text(entropy.gain)),
        ".",
    )


def compared(tree: Tree, node: int, scored: Scored) -> Element:
    rule = rule_text(str(scored.question), "active")
    ending = ". The split is the same in all three; each tool prints a different figure about it."
    return el("span", rule, " at ", *_here(tree, node), ending)


def building(words: Words, node: Node, best: Leader | None, score: float | None, stop: str) -> Element:
    """Say what was chosen at a node. `score` is that of its split, and `stop` says why it is a leaf."""
    here: list[Child] = ["At ", *_here(words.tree, node.id)]
    if node.forced:
        choice: list[Child] = [" you made a leaf."]
        if node.split and score is not None:
            rule = rule_text(node.split.rule, "warning")
            choice = [" you chose ", rule, f", with {words.score} {number_text(score)}."]
        if best:
            rule, lowest = rule_text(best.candidate.rule, "best"), number_text(best.candidate.score)
            choice += [" CART's first choice is ", rule, f", at {lowest}."]
        return el("span", *here, *choice)
    if node.split:
        advice = el("span.muted", " Change that, or click another node.")
        return el("span", *here, " CART takes ", rule_text(node.split.rule, "best"), ".", advice)
    advice = el("span.muted", " You can still split it." if best else "")
    return el("span", *here, f" CART makes a leaf. {stop}.", advice)
