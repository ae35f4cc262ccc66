"""The rows panel while a tree is pruned: the regions or the step function, or else the rows leaf by leaf."""

from cartcore.dataset import Dataset
from cartcore.prune import Subtree
from cartcore.tree import Tree

from ...display import theme
from ...display.figures.base import Spec, mark, scatter
from ...display.figures.leaf_strip import MOST_LEAVES, LeafStrip, Stretches
from ...display.figures.points import MOST_POINTS, class_key
from ...display.figures.regions import MOST_REGIONS, RegionMap, is_mappable
from ...display.markup import Child, Part
from ...display.panel import Mark, Panel

MOST_CUTS_UNDER_STEPS = 16


class FitPicture:
    """This draws what the trees on a path predict, over the rows that they were grown on."""

    def __init__(self, data: Dataset, tree: Tree, stretches: Stretches) -> None:
        self.data, self.stretches = data, stretches
        self.drawing = RegionMap(data, tree) if is_mappable(data) else LeafStrip(data, tree, stretches)

    def panel(self, item: Subtree) -> Panel:
        data, drawing, leaves = self.data, self.drawing, item.is_leaf
        key: Child = class_key(data, range(len(data.classes))) if data.classes else ""
        sampled = len(data) > MOST_POINTS
        if isinstance(drawing, LeafStrip):
            title, figure = "Leaf by leaf", drawing.figure(leaves)
            sampled = (sampled and not data.classes) or item.leaves > MOST_LEAVES
        else:
            steps = drawing.plot.up is None and not data.classes
            title = "The fitted step function" if steps else "The regions"
            cuts = item.alive & ~leaves
            if steps and item.leaves > MOST_CUTS_UNDER_STEPS:
                cuts[:] = False
            figure = drawing.figure(cuts, leaves)
            if steps and item.leaves <= MOST_REGIONS:
                figure["data"].append(self._risers(drawing, item))
            sampled |= item.leaves > MOST_REGIONS
            key = key if steps or data.classes else f"colour: {data.target}"
        return {"title": f"{title} (a sample)" if sampled else title, "aside": key, "figure": Part(figure)}

    def _risers(self, regions: RegionMap, item: Subtree) -> Spec:
        """Joining the steps makes each leap after a stray row plain to see."""
        leaves = self.stretches.in_order(item.is_leaf).tolist()
        x = [end for leaf in leaves for end in regions.boxes[leaf][:2]]
        y = regions.tree.values[leaves].repeat(2).tolist()
        return scatter(x, y, "lines", line={"color": theme.BEST, "width": 1.2})

    def outline(self, node: int, tone: str) -> Mark:
        if isinstance(self.drawing, RegionMap):
            box = self.drawing.boxes[node]
            return mark(f"outline {tone}", box[:2], box[2:])
        return mark(f"outline {tone}", (int(self.stretches.start[node]), int(self.stretches.stop[node])))
