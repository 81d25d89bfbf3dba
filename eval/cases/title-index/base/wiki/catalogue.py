class Catalogue:
    def __init__(self, pages):
        self._pages = pages

    def find(self, title: str):
        return next((page for page in self._pages if page.title == title), None)
