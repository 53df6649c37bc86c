"""How much of an input is held at once, and the errors for what is longer."""

from ilps.errors import InputError, LimitError

CHUNK = 1 << 18
# The most characters held for one line or one sentence, whatever the input.
MAX_HELD = 1 << 23


def too_long(line: int) -> LimitError:
    cause = f"a line or sentence runs on for more than {MAX_HELD:,} characters."
    return LimitError(cause, "Check the format and the line ends.", line=line)


def too_many_words(count: int, limit: int, line: int | None = None) -> InputError:
    cause = f"the sentence has {count:,} words, and the limit is {limit:,}."
    remedy = "Check that the ends of sentences are marked, or raise the limit with $max_words."
    return InputError(cause, remedy, line=line)
