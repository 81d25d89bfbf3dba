from collections import namedtuple

from .catalogue import Catalogue

Page = namedtuple("Page", "title body")


def load(rows):
    return Catalogue(tuple(Page(str(title), body) for title, body in rows))
