"""The tree as if-then rules: a step for each leaf, with its path lit in the tree."""

from dataclasses import replace

from cartcore.export import leaf_rules
from cartcore.export.rules import SURROGATE_NOTE
from cartcore.text import counted, percent_text
from cartcore.tree import Node, Tree

from ...display.figures.tree import Look, Style, TreePicture
from ...display.markup import Child, Element, el, shortened
from ...display.panel import Panel
from ...display.words.vocabulary import short_rule
from ...player.story import Column, Frame, Slot, Story

PER_PAGE = 8
LONGEST_CONDITION, LONGEST_SUBSET = 120, 48
SMALL_STEPS = 200


class RulesStory(Story):
    columns = (Column(0.8, (Slot("rules", "The rules"),)), Column(1, (Slot("tree", "The tree"),)))

    def __init__(self, tree: Tree) -> None:
        self.tree, self.picture = tree, TreePicture(tree)
        self.rules = list(leaf_rules(tree, subset_text=lambda rule: short_rule(rule, LONGEST_SUBSET)))
        self.jumps = ("page",) if len(self.rules) > PER_PAGE else ()
        self._steps = {rule.leaf.id: step for step, rule in enumerate(self.rules)}

    def __len__(self) -> int:
        return len(self.rules)

    @property
    def small(self) -> bool:
        return len(self) <= SMALL_STEPS

    def moves(self, step: int, detail: int = 0) -> dict[str, int]:
        following = min((step // PER_PAGE + 1) * PER_PAGE, len(self) - 1)
        return super().moves(step) | {
            "next-page": following,
            "back-page": max(step - 1, 0) // PER_PAGE * PER_PAGE,
        }

    def frame(self, step: int) -> Frame:
        shown = {"rules": self._page(step), "tree": self._tree(self.rules[step].leaf)}
        return {"sentence": self._sentence(step), "panels": shown}

    def _sentence(self, step: int) -> Element:
        leaf, words = self.rules[step].leaf, self.picture.words
        share = leaf.summary.rows / self.tree.nodes[0].summary.rows
        covered = f"{counted(leaf.summary.rows, 'training row')} ({percent_text(share, 1)} of all): "
        covered += f"{words.tally(leaf.summary)}."
        path = f"the path of {counted(leaf.depth, 'question')} to one leaf"
        if len(self.rules[step].conditions) < leaf.depth:
            path += ", with those on the same feature merged"
        if not leaf.depth:
            path = "the whole tree, which asks no questions"
        return el("span", el("b.active", f"Rule {step + 1:,}"), f" is {path}. It covers {covered}")

    def _page(self, step: int) -> Panel:
        first = step // PER_PAGE * PER_PAGE
        numbers = range(first, min(first + PER_PAGE, len(self)))
        table = el("table.list.rules", el("tbody", *(self._line(number, step) for number in numbers)))
        blanks = SURROGATE_NOTE
        if self.tree.settings.missing != "surrogate":
            blanks = "Walk a row to see where a blank or a new level goes, if no rule names it."
        return {
            "title": f"The rules for {shortened(self.tree.target, 40)}",
            "aside": f"{first + 1:,} to {numbers.stop:,} of {len(self):,}",
            "body": el("div", table, el("p.remark", blanks)),
        }

    def _line(self, number: int, current: int) -> Element:
        rule = self.rules[number]
        clauses: list[Child] = []
        for condition in rule.conditions:
            word = el("span.muted", " and " if clauses else "if ")
            clauses += [word, el("span.clause", shortened(condition, LONGEST_CONDITION))]
        prediction = el("b", shortened(self.picture.words.prediction(rule.leaf.summary), 20))
        cells = (
            el("td.muted", f"{number + 1:,}"),
            el("td.conditions", *(clauses or ["always"])),
            el("td", el("span.muted", "then " if clauses else ""), prediction),
            el("td.muted", counted(rule.leaf.summary.rows, "row")),
        )
        return el("tr.current" if number == current else "tr", *cells, data_go=number)

    def _tree(self, leaf: Node) -> Panel:
        styles: dict[int, Style] = {node.id: "path" for node, _, _ in self.tree.path(leaf.id)}
        styles[leaf.id] = "active"

        def look(node: Node) -> Look:
            below = node
            while below.children:  # a click on a question leads to the first rule below it
                below = self.tree.nodes[below.children[0]]
            seen = self.picture.finished_look(node)
            return replace(seen, style=styles.get(node.id, "plain"), go=self._steps[below.id])

        return self.picture.stage(look, leaf.id).panel()
