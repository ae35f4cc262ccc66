"""What a caption may quote about a moment. Every figure is the core's own."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property

from cartcore.criteria import Summary
from cartcore.dataset import Dataset, Label
from cartcore.evaluate import ClassMetrics, Metrics, evaluate
from cartcore.events import CandidateScored, SplitChosen
from cartcore.forest import Importance, importance
from cartcore.line import StraightLine, line_on_feature, line_on_split
from cartcore.rules import Rule
from cartcore.search import Candidate
from cartcore.tree import Tree

from ...display.words.vocabulary import Words
from ..forest.ensembles import Voting
from ..forest.error_curve import errors_of
from ..forest.importance import Reliance
from ..forest.plan import FOREST, Plan
from ..forest.run import Run
from ..forest.story import ForestStory
from ..predict.importance_story import ImportanceStory
from ..prune.story import PruneStory
from .moment import Moment


@dataclass(frozen=True)
class Group:
    """A group is the rows of a node, or of one side of a candidate."""

    tree: Tree
    summary: Summary

    @property
    def rows(self) -> int:
        return self.summary.rows

    @property
    def impurity(self) -> float:
        return self.summary.impurity

    @property
    def prediction(self) -> Label:
        return self.tree.prediction(self.summary)

    @property
    def tally(self) -> str:
        return Words(self.tree).tally(self.summary)

    @property
    def count(self) -> dict[Label, int]:
        return dict(zip(self.tree.classes, self.summary.counts, strict=True))

    @property
    def wrong(self) -> int:
        """Return the rows that are not of the predicted class."""
        return self.rows - self.count[self.prediction]

    @property
    def share(self) -> dict[Label, float]:
        return {label: count / self.rows for label, count in self.count.items()}


@dataclass(frozen=True)
class Performance:
    """This says how well some predictions match some rows. Any other name is looked up on `metrics`."""

    metrics: Metrics

    def __getattr__(self, name: str) -> object:
        return getattr(self.metrics, name)

    @property
    def _classes(self) -> ClassMetrics:
        assert isinstance(self.metrics, ClassMetrics)
        return self.metrics

    @property
    def error(self) -> float:
        return self._classes.wrong / self._classes.rows

    @property
    def recall(self) -> dict[Label, float]:
        return dict(zip(self._classes.classes, self._classes.recalls.tolist(), strict=True))


class ForestFacts:
    """These are the figures of a finished forest, under the library's names."""

    def __init__(self, run: Run) -> None:
        assert isinstance(run.ensemble, Voting)
        found = Reliance.of(run)
        tops = replace(run.ensemble.forest, members=tuple(each.top for each in run.rounds))
        self.trees, self.features = run.trees, found.features
        self.features_per_split = tops.features_per_split
        self.tree_decreases, self.decreases, self.shares = run.tree_decreases, found.decreases, found.shares
        self.root_wins, self.root_draws = tops.root_wins, tops.root_draws


class Facts:
    """The split in question is the candidate being tried or, at any other step, the node's choice."""

    def __init__(self, moment: Moment) -> None:
        self.moment, self.trace = moment, moment.growth.trace
        self.tree, self.settings = moment.tree, self.trace.settings

    @property
    def node(self) -> Group:
        return Group(self.tree, self.trace.tree.nodes[self.moment.node].summary)

    @property
    def candidates(self) -> int:
        return sum(self.tried.values())

    @property
    def tried(self) -> dict[str, int]:
        """Return the number of candidates on each feature."""
        searched = self.trace.visits[self.moment.node].searched
        assert searched is not None
        return dict(zip(self.trace.data.columns, searched.search.counts.tolist(), strict=True))

    @cached_property
    def choice(self) -> SplitChosen:
        step = self.trace.visits[self.moment.node].chosen
        event = None if step is None else self.trace[step]
        assert isinstance(event, SplitChosen)
        return event

    @property
    def _split(self) -> Candidate | SplitChosen:
        event = self.trace[self.moment.step]
        return event if isinstance(event, CandidateScored) else self.choice

    @property
    def rule(self) -> Rule:
        return self._split.rule

    @property
    def asked(self) -> str:
        return self.moment.asked

    @property
    def score(self) -> float:
        return self._split.score

    @property
    def gain(self) -> float:
        return self._split.gain

    @property
    def yes(self) -> Group:
        return self._sides[0]

    @property
    def no(self) -> Group:
        return self._sides[1]

    @property
    def _sides(self) -> list[Group]:
        sides = self.trace.sides(self.rule, self.trace.rows(self.moment.node))
        return [Group(self.tree, side) for side in sides]

    @property
    def leaves(self) -> int:
        return len(self.tree.leaves)

    @property
    def depth(self) -> int:
        return self.tree.depth

    @property
    def training(self) -> Performance:
        return self._performance(self.trace.data)

    @property
    def held_out(self) -> Performance:
        assert self.moment.growth.held_out is not None
        return self._performance(self.moment.growth.held_out)

    def _performance(self, rows: Dataset) -> Performance:
        return Performance(evaluate(self.tree, rows).model)

    @property
    def alpha(self) -> float:
        """Return the price per leaf at which the next round of pruning happens."""
        story = self.moment.story
        assert isinstance(story, PruneStory)
        return story.path[story.navigation.place(self.moment.step).position + 1].alpha

    @property
    def guess(self) -> Performance:
        """Return the performance of always predicting the commonest class."""
        return Performance(evaluate(self.tree, self.trace.data).baseline)

    @property
    def line(self) -> StraightLine:
        return line_on_feature(self.trace.data, self.trace.data.features[0].name)

    @property
    def indicator(self) -> StraightLine:
        """Return the regression on which side of the split a row takes."""
        return line_on_split(self.trace.data, self.rule)

    @property
    def importance(self) -> dict[str, float]:
        return _by_feature(importance(self.tree))

    @property
    def forest(self) -> ForestFacts:
        assert isinstance(self.moment.story, ImportanceStory)
        assert self.moment.story.forest is not None
        return ForestFacts(Plan.of(self.moment.view, FOREST).run())

    @property
    def forest_importance(self) -> dict[str, float]:
        story = self.moment.story
        assert isinstance(story, ImportanceStory | ForestStory)
        found = story.forest if isinstance(story, ImportanceStory) else Reliance.of(story.run)
        assert found is not None
        return _by_feature(found)

    @property
    def _many(self) -> ForestStory:
        assert isinstance(self.moment.story, ForestStory)
        return self.moment.story

    @property
    def trees(self) -> int:
        """On the Forest page, so many trees have grown by this step."""
        return self._many.tree_at(self.moment.step)

    @property
    def errors(self) -> dict[str, float]:
        """On the Forest page, these are the fields of `EnsembleErrors` at this step."""
        return asdict(errors_of(self._many.run, self.trees)[-1])

    @property
    def best_trees(self) -> int:
        """With so many trees, the held-out error was at its lowest."""
        rounds = self._many.run.rounds
        return 1 + min(range(len(rounds)), key=lambda at: rounds[at].errors.held_out)


def _by_feature(found: Importance | Reliance) -> dict[str, float]:
    return dict(zip(found.features, found.shares.tolist(), strict=True))
