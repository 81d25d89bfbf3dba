class Catalogue:
    def __init__(self, pages):
        self._by_title = {}
        for page in pages:
            self._by_title.setdefault(page.title, page)

    def find(self, title: str):
        return self._by_title.get(title)
