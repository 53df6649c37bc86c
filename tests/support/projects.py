"""A sentence with every kind of row, and a client's view of a project."""

from tests.support.server import wait_for

RICH = """\
# newdoc id = story
# sent_id = rich
# text = Ana vai ao mercado, Rui também.
# text_en = Ana goes to the market, and so does Rui.
1	Ana	Ana	PROPN	np	Gender=Fem	2	nsubj	2:nsubj	Gloss=Ana
2	vai	ir	VERB	v	Person=3	0	root	0:root	Gloss=go.3SG
3-4	ao	_	_	_	_	_	_	_	Note=fused
3	a	a	ADP	p	_	5	case	5:case	Gloss=to
4	o	o	DET	d	Gender=Masc	5	det	5:det	Gloss=the
5	mercado	mercado	NOUN	n	Number=Sing	2	obl	2:obl	Gloss=trade-PLACE|MSeg=merca-do|SpaceAfter=No
6	,	,	PUNCT	pu	_	7	punct	7.1:punct	_
7	Rui	Rui	PROPN	np	_	2	conj	7.1:nsubj	Gloss=Rui
7.1	vai	ir	VERB	v	_	_	_	2:conj	_
8	também	também	ADV	adv	_	7	orphan	7.1:advmod	Gloss=too|SpaceAfter=No
9	.	.	PUNCT	pu	_	2	punct	2:punct	_

"""  # noqa: E501

GLOSSED = "".join(
    f"# sent_id = {number}\n# xpos = own labels\n# text_en = {translation}\n"
    + "".join(
        f"{id}\t{parts.replace('-', '')}\t_\t_\t{label}\t_\t_\t_\t_\tGloss={gloss}|MSeg={parts}\n"
        for id, (parts, gloss, label) in enumerate(map(str.split, words.split(", ")), 1)
    )
    + "\n"
    for number, translation, words in [
        (1, "Dogs saw a cat.", "kalu-ma dog-PL n, mira-ti see-PST v, tapo cat n"),
        (2, "A cat slept.", "tapo cat n, suni-ti sleep-PST v"),
        (3, "Dogs slept.", "kalu-ma dog-PL n, suni-ti sleep-PST v"),
    ]
)


def rows(conllu):
    """Each sentence's rows as cells, by its sent_id."""
    blocks = [block.split("\n") for block in conllu.strip("\n").split("\n\n")]
    return {
        next(line for line in block if line.startswith("# sent_id")).partition("= ")[2]: [
            line.split("\t") for line in block if not line.startswith("#")
        ]
        for block in blocks
    }


def as_words(cells):
    """A sentence's rows as the words of a PUT."""
    return [
        {"form": row[1], "upos": row[3], "head": int(row[6]), "deprel": row[7]}
        for row in cells
        if row[0].isdigit()
    ]


def plain(sentence):
    """The words of an answer, as a PUT has them."""
    return [{key: w[key] for key in ("form", "upos", "head", "deprel")} for w in sentence["words"]]


def make(client, name, text, **options):
    """Gives the project's path. Tuning is left to its own test."""
    query = {"name": name, "tune": False} | options
    made = client.post("/v1/projects", params=query, content=text)
    assert made.status_code == 201, made.text
    return made.headers["location"]


def settled(client, path):
    """The project's summary, once it has learnt everything."""
    return wait_for(lambda: (s := client.get(path).json())["learning"] is False and s, 180)
