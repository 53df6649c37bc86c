"""POST /v1/rank."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from ilps.corpus import Notes
from ilps.methods import Options
from ilps.pipeline import Check
from ilps.ranking import rankings
from ilps.results import RankResult
from ilps.service.bodies import read_body
from ilps.service.inputs import checking, read_request
from ilps.service.openapi import RANK
from ilps.service.schemas import RankOptions
from ilps.service.spool import Spool, opening, respond
from ilps.window import windows

router = APIRouter(tags=["parsing"])


@router.post("/v1/rank", **RANK)
async def rank(request: Request) -> Response:
    """Rank the parsers, best first, for the whole input and for each sentence."""
    state, body = request.app.state, await read_body(request)

    def work(check: Check) -> Response:
        pipeline, notes = state.pipeline, Notes()
        asked, sentences = read_request(RankOptions, body, pipeline, state.settings, notes, check)
        options = Options(lang=asked.lang, profile=asked.profile)
        whole, listed = RankResult("", [], [], []), Spool(state.settings.max_answer_bytes)
        # A window at a time, since all the rankings of a long input would fill the memory.
        for window in windows(sentences):
            part = rankings(
                pipeline, window, asked.ranker, options, notes, check, limit=asked.limit
            )
            whole = RankResult(part.ranker, whole.ranking or part.ranking, [], [])
            for own in checking(part.sentences, check):
                shown = own if part.ranker == "ilps" else whole.ranking[: len(own)]
                listed.write_item({"ranking": replace(whole, ranking=shown).to_json()["ranking"]})
        head = replace(whole, warnings=notes.messages()).to_json()
        del head["sentences"]
        return respond(opening(head), b'"sentences":[', listed, b"]}")

    answer: Response = await state.lanes.run(request, work, body.size)
    return answer
