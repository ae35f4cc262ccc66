"""The pages that play a story of the table in use. To add one, write its folder and list it here."""

from .grow.view import GROW
from .predict.view import PREDICT
from .prune.view import PRUNE

PLAYED = {page.slug: page for page in (GROW, PRUNE, PREDICT)}
