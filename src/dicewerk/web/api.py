"""The routes under /api, which are a promise to users."""

from fastapi import APIRouter, Request, Response

from dicewerk.report.values import Json
from dicewerk.web import answers, requests
from dicewerk.web.about import about_json, presets_json
from dicewerk.web.routes import ROUTES
from dicewerk.web.service import service_of

router = APIRouter(prefix="/api")


@router.post("/roll", response_model=answers.Rolls)
async def roll(options: requests.RollRequest, request: Request) -> Response:
    """Roll an expression, and show every die."""
    return await service_of(request).answer(request, ROUTES["api/roll"], options)


@router.post("/odds", response_model=answers.Odds)
async def odds(options: requests.OddsRequest, request: Request) -> Response:
    """The exact odds of one or more expressions. `offset` and `limit` ask for a part of the outcomes."""
    return await service_of(request).answer(request, ROUTES["api/odds"], options)


@router.post("/simulate", response_model=answers.Series)
async def simulate(options: requests.SimulateRequest, request: Request) -> Response:
    """Roll a series, and test it against the exact odds."""
    return await service_of(request).answer(request, ROUTES["api/simulate"], options)


@router.post("/lab", response_model=answers.Lab)
async def lab(options: requests.LabRequest, request: Request) -> Response:
    """The central limit theorem and the law of large numbers."""
    return await service_of(request).answer(request, ROUTES["api/lab"], options)


@router.post("/check", response_model=answers.Check)
async def check(options: requests.CheckRequest, request: Request) -> Response:
    """Test real dice."""
    return await service_of(request).answer(request, ROUTES["api/check"], options)


@router.get("/presets", responses={200: {"model": answers.Presets}})
async def presets(lang: requests.Lang = "en") -> Json:
    """The games' rules that `@name` stands for."""
    return presets_json(lang)


@router.get("/about", responses={200: {"model": answers.About}})
async def about(request: Request) -> Json:
    """The version, algorithms, limits and defaults."""
    return about_json(service_of(request).source)
