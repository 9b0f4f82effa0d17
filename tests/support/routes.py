"""Every route of the API, from its schema."""

import re
from functools import cache
from urllib.parse import urlencode

from drf_spectacular.generators import SchemaGenerator


@cache
def api_schema():
    return SchemaGenerator().get_schema(public=True)


def routes():
    """Each method, and each path below /api/v1/ with its `{id}` left in."""
    return [
        (method.upper(), path.removeprefix("/api/v1/"))
        for path, methods in api_schema()["paths"].items()
        for method in methods
        if path.startswith("/api/v1/")
    ]


def item_routes(made):
    """Those of the items in `made`, with the ids filled in."""
    return [
        (method, re.sub(r"\{\w+\}", str(made[resource]), path))
        for method, path in routes()
        if "{" in path and (resource := path.partition("/")[0]) in made
    ]


def with_needs(path, api, made):
    """With the parameters that it cannot be read without."""
    needs = {}
    if path.endswith("/votes/"):
        needs["concept"] = api("concept/?search=iron starvation")["results"][0]["id"]
    if path.endswith("/pair/"):
        needs["contrast"] = made["contrast"]
    if path.endswith("/gene_values/"):
        needs["gene"] = "b0683"
    if path.endswith("/evidence/"):
        needs["term"] = "Fur regulon"
    return f"{path}?{urlencode({'limit': 10_000, **needs})}"
