"""The product's terms, each with a one-line meaning that shows on hover and on keyboard focus."""

from .markup import Element, el

GLOSSARY = {
    "absolute deviation": "The sum of the distances from each row's target to the median.",
    "accuracy": "The share of rows whose class is predicted rightly.",
    "alpha": "The price charged for each leaf in pruning. A higher price gives a smaller tree.",
    "bagging": "Growing each of many trees on its own draw of the rows, and letting them vote.",
    "balanced accuracy": "The mean of the classes' recalls, so that a rare class counts as much as any.",
    "boosting": "Adding up small trees, each grown on what the earlier ones still get wrong.",
    "branch": "A node that is split, with everything below it.",
    "candidate": "One question that a node could ask. CART scores each and takes the best.",
    "CART": "Classification and regression trees: grown by asking one yes-or-no question at a time.",
    "category": "A column of names, such as Sunny or Rain, rather than of numbers.",
    "child": "One of the two nodes that a split makes: the yes side or the no side.",
    "class": "One of the labels that a classification tree can predict.",
    "class weight": "How much one row of a class counts for, in every count that the tree makes.",
    "cross-validation": "Testing on each part of the rows in turn, with a tree grown on all the others.",
    "depth": "The number of questions between the root and a node.",
    "entropy": "How many bits it takes, on average, to tell the class of one of a node's rows.",
    "error": "Misclassification error: the share of rows whose class is predicted wrongly.",
    "feature": "A column that the tree may ask about.",
    "forest": "Many trees, each grown on a random resample of the rows and random choices of features.",
    "gain": "A node's impurity minus a split's score: how much the split helps.",
    "Gini": "The chance that two rows drawn at random, with replacement, differ in class.",
    "greedy": "Taking what is best right now, without looking ahead or going back.",
    "held-out rows": "Rows kept back while the tree is grown, to test it fairly.",
    "importance": "A feature's share of all the impurity that the tree's splits remove.",
    "impurity": "How mixed a node's targets are. Gini, entropy, RSS and absolute deviation measure it.",
    "information gain": "The gain of a split, when impurity is measured by entropy.",
    "intercept": "The constant in a regression: what it predicts when every feature is zero.",
    "leaf": "A node that asks nothing more, and gives a prediction.",
    "least absolute deviation": "Choosing the fit with the smallest sum of distances to the rows.",
    "least squares": "Choosing the fit with the smallest sum of squared residuals.",
    "level": "One of the values that a category can take.",
    "mean": "The sum of the values, divided by how many there are.",
    "median": "The middle value once they are sorted, or the mean of the middle two.",
    "node": "A place in the tree, with the rows that have reached it: a question or a leaf.",
    "out-of-bag error": "The error when each row is predicted only by the trees that did not draw it.",
    "outlier": "A row whose value lies far from those of the rows like it.",
    "overfitting": "Learning the accidents of the training rows, and so predicting new rows worse.",
    "pruning": "Cutting a grown tree back, by turning branches into leaves.",
    "pure": "Holding rows of one class only, or with one value of the target.",
    "recall": "The share of one class's rows that are predicted rightly.",
    "regression": "Predicting a number rather than a class.",
    "residual": "A row's target minus the prediction for it.",
    "root": "The first node, which holds every row.",
    "RSS": "Residual sum of squares: square each row's miss, and add them up.",
    "split": "A yes-or-no question that divides a node's rows between two children.",
    "standard error": "Roughly how far an estimate would move with another sample of rows.",
    "stop rule": "A limit, such as on depth or rows, that makes a node a leaf though it is still mixed.",
    "target": "The column that the tree learns to predict.",
    "threshold": "The number in a question such as x ≤ t. Rows at or below it answer yes.",
    "tie": "Two candidates with the same score. The earlier column wins, then the lower threshold.",
    "training rows": "The rows that the tree is grown on.",
    "underfitting": "Being too simple to follow the real pattern, even in the training rows.",
    "weakest link": "The branch that removes the least impurity, or error, for each leaf that it adds.",
    "weighted Gini": "A split's score: each side's Gini times its share of the rows, added up.",
}
_BY_LOWER_CASE = {name.lower(): meaning for name, meaning in GLOSSARY.items()}


def term(name: str, shown: str | None = None) -> Element:
    """Return a word that shows its meaning in a player, as in `term("leaf", "leaves")`. Case is ignored."""
    meaning = _BY_LOWER_CASE[name.lower()]
    tip = el("span.meaning", meaning, role="tooltip", aria_hidden="true")
    return el("span.term", shown or name, tip, tabindex=0, role="term", aria_description=meaning)
