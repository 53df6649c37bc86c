"""A profile's tagger."""


class LocalTagger:
    def __init__(self, weights: bytes, word_list: dict[str, list[str]]) -> None:
        raise NotImplementedError
