"""The pages that play a story of the table in use. To add one, write its folder and list it here."""

from .forest.view import FOREST_PAGE
from .grow.view import GROW
from .predict.view import PREDICT
from .prune.view import PRUNE

PLAYED = {page.slug: page for page in (GROW, PRUNE, FOREST_PAGE, PREDICT)}
