"""The library, search and multi-omics pages show what is stored, and send what they show."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.support.server import PASSWORD, serving
from tests.support.work import IRON


@pytest.fixture(scope="module")
def server(tmp_path_factory, installed):
    with serving(tmp_path_factory.mktemp("lab"), like=installed, SIGATLAS_ACCOUNTS="true") as lab:
        lab.token = lab.become_administrator("ada", PASSWORD)
        yield lab


@pytest.fixture(scope="module", autouse=True)
def signed_in(context, server):
    page = context.new_page()
    page.goto("/sign-in")
    page.get_by_label("Name").fill("ada")
    page.get_by_label("Password").first.fill(PASSWORD)
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.keyboard.press("Enter")
    page.close()


def test_a_double_click_makes_one_library_whose_sharing_can_be_revoked(page, server):
    page.goto("/libraries")
    page.get_by_role("button", name="New library").click()
    page.get_by_label("Title").fill("Once")
    page.get_by_role("button", name="Create").dblclick()
    page.get_by_role("button", name="Private: share Once").click()
    for name, field in (("With the lab", "with_lab"), ("By link", "link")):
        for is_on in (True, False):
            page.get_by_role("switch", name=name).click()
            expect(page.get_by_role("switch", name=name)).to_be_checked(checked=is_on)
            [library] = [row for row in server.api("library/")["results"] if not row["pack"]]
            assert bool(library["sharing"][field]) == is_on


def test_ticks_are_never_hidden_and_a_known_name_is_that_concept(page, server):
    [library] = server.api("library/?slug=ecoli")["results"]
    page.goto(f"/libraries/{library['id']}")
    boxes = page.get_by_role("checkbox")
    pills = page.get_by_role("group", name="Picked contrasts").get_by_role("button", name="Remove")
    boxes.first.check()
    page.get_by_role("button", name="next page").click()
    expect(boxes.first).not_to_be_checked()
    boxes.first.check()
    page.reload()
    expect(pills).to_have_count(2)
    audit(page)
    page.get_by_role("button", name="Tag the 2 picked").click()
    page.get_by_role("dialog").get_by_label("Concept").first.fill("Acetate")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(pills).to_have_count(0)
    changes = server.api("tagchange/")["results"]
    [acetate] = server.api("concept/?key=medium:acetate")["results"]
    assert [change["concept"] for change in changes] == [acetate["id"]] * 2
    boxes.first.check()
    expect(pills).to_have_count(1)
    page.get_by_label("Kind of tag").select_option("automatic")
    expect(pills).to_have_count(0)


def test_consistent_genes_name_the_contrasts_that_they_leave_out(page, server):
    libraries = {row["slug"]: row["id"] for row in server.api("library/")["results"]}
    contrasts = [
        row["id"]
        for slug, count in (("ecoli", 3), ("saureus", 1), ("bsubtilis", 1))
        for row in server.api(f"contrast/?library={libraries[slug]}&limit={count}")["results"]
    ]
    server.api("tagchange/", {"contrasts": contrasts, "name": "Ours", "category": "medium"})
    [concept] = server.api("concept/?key=medium:ours")["results"]
    page.goto(f"/concepts/{concept['id']}")
    page.get_by_role("tab", name="Genes that they agree on").click()
    expect(page.get_by_text("No orthologs link B. subtilis to E. coli. Left out:")).to_be_visible()
    expect(page.get_by_text("This rests on 4 contrasts")).to_be_visible()


def test_one_run_is_made_and_its_evidence_is_never_another_terms(page, server):
    page.goto("/multi-omics")
    page.get_by_role("button", name="Run this example").first.dblclick()
    evidence = page.get_by_role("region", name="Evidence for")
    expect(evidence.get_by_role("columnheader", name="Gene")).to_be_visible(timeout=60_000)
    assert server.api("mona/")["count"] == 1
    held = []
    page.route("**/evidence/**", lambda route: held.append(route))
    row = page.get_by_role("region", name="Terms").get_by_role("row").nth(2)
    with page.expect_request("**/evidence/**"):
        row.get_by_role("button").first.click()
    expect(evidence.get_by_role("columnheader", name="Gene")).to_have_count(0)
    held[0].continue_()
    expect(evidence.get_by_role("columnheader", name="Gene")).to_be_visible()


def test_a_double_click_makes_one_search_and_back_returns_to_its_form(page, server):
    page.goto("/search")
    page.get_by_role("textbox", name="Genes", exact=True).fill(IRON)
    page.get_by_label("Organism").select_option(label="E. coli")
    page.get_by_role("button", name="Search", exact=True).dblclick()
    expect(page.get_by_role("region", name="Concepts")).to_be_visible(timeout=60_000)
    assert server.api("search/")["count"] == 1
    page.go_back()
    expect(page.get_by_label("Organism")).not_to_have_value("")


def request_sent(page, button):
    """The form stays as it is, since the request is answered with a refusal."""
    sent = []

    def refuse(route):
        sent.append(route.request)
        route.fulfill(status=400, json={"detail": "Refused."})

    page.route("**/api/v1/**", lambda r: refuse(r) if r.request.method == "POST" else r.fallback())
    with page.expect_response(lambda reply: reply.status == 400):
        page.get_by_role("button", name=button, exact=True).click()
    page.unroute("**/api/v1/**")
    return sent[0]


def choose_any(select, rng):
    select.select_option(index=rng.randrange(select.locator("option").count()))


def test_the_search_form_sends_what_it_shows(page, console_errors):
    rng, label = random.Random(1), page.get_by_label
    page.goto("/search")
    page.get_by_role("button", name="Options").click()
    boxes = {
        name: page.get_by_role("textbox", name=name, exact=True) for name in ("Genes", "Up", "Down")
    }
    thresholds = {"max_p": label("Largest p"), "min_fold": label("Least fold change")}

    def shown_boxes():
        return {name.lower(): box for name, box in boxes.items() if box.count()}

    edits = [
        lambda: page.get_by_text(rng.choice(["Up and down", "One list or table"])).click(),
        lambda: rng.choice([*shown_boxes().values()]).fill(" ".join(rng.sample(IRON.split(), 3))),
        lambda: thresholds["max_p"].fill(rng.choice(["0.01", "1"])),
        lambda: thresholds["min_fold"].fill(rng.choice(["1", "2.5"])),
        lambda: choose_any(label("Organism"), rng),
        lambda: label("Plain lists are in order").click(),
    ]
    for turn in range(4):
        for edit in rng.choices(edits, k=7):
            edit()
        # The last study is still being typed when the button is pressed.
        page.locator(".mantine-TagsInput-inputField").fill(f"GSE{turn}")
        sent = request_sent(page, "Search").post_data_json
        assert sent == {
            **{name: box.input_value() for name, box in shown_boxes().items()},
            **{name: float(box.input_value()) for name, box in thresholds.items()},
            "organism": int(label("Organism").input_value() or 0) or None,
            "is_ranked": label("Plain lists are in order").is_checked(),
            "libraries": [],
            "leave_out": [f"GSE{number}" for number in range(turn + 1)],
        }
    console_errors[:] = [error for error in console_errors if "400" not in error]


def test_the_multi_omics_form_sends_what_it_shows(page, console_errors):
    rng, label = random.Random(2), page.get_by_label
    # Chromium does not tell the bodies of requests that hold files, so the page notes them.
    page.add_init_script("""{ const send = fetch; window.fetch = async (request, ...rest) => {
        if (request.method === "POST") window.sent = await Promise.all(
            [...await request.clone().formData()]
                .map(async ([k, v]) => [k, v.text ? await v.text() : v]));
        return send(request, ...rest); } }""")
    page.goto("/multi-omics")
    page.get_by_role("button", name="Options").click()
    levels = page.get_by_role("group", name="Level")
    numbers = {"min_size": "Smallest term", "max_size": "Largest term", "seed": "Seed"}

    def any_level():
        return levels.nth(rng.randrange(levels.count()))

    def unfold():
        for folded in page.get_by_role("button", name="Thresholds").all():
            if folded.get_attribute("aria-expanded") == "false":
                folded.click()

    def add_or_remove():
        is_full = levels.count() > 2
        (
            any_level().get_by_label("Remove level") if is_full else page.get_by_text("Add a level")
        ).click()

    edits = [
        add_or_remove,
        lambda: any_level().get_by_role("textbox", name="Results").fill(rng.choice(IRON.split())),
        lambda: any_level().get_by_label("All genes were measured").click(),
        lambda: any_level().get_by_label("At most").fill(rng.choice(["0.01", "0.2"])),
        lambda: choose_any(any_level().get_by_label(rng.choice(["Direction", "Test"])), rng),
        lambda: choose_any(label(rng.choice(["Organism", "Terms", "Method"]), exact=True), rng),
        lambda: label(rng.choice([*numbers.values()])).fill(rng.choice(["0", "7", "40"])),
    ]
    for _ in range(3):
        for edit in rng.sample(edits, len(edits)):
            unfold()
            edit()
        unfold()
        request_sent(page, "Find the processes")
        shown = {name: label(text).input_value() for name, text in numbers.items()}
        shown |= {
            name.lower(): label(name, exact=True).input_value() for name in ("Method", "Organism")
        }
        source, _, chosen = label("Terms", exact=True).input_value().partition(":")
        shown |= {{"model": "mlmodel"}.get(source, "collections"): chosen, "independent": "false"}
        for place, level in enumerate(levels.all()):
            fields = {
                "name": level.get_by_role("textbox", name="Level").input_value(),
                "genes": level.get_by_role("textbox", name="Results").input_value(),
                "measured_all": str(level.get_by_label("All genes were").is_checked()).lower(),
                "adjusted": str(level.get_by_label("Test").input_value() == "adjusted p").lower(),
                "max_p": level.get_by_label("At most").input_value(),
                "min_change": level.get_by_label("Least log").input_value(),
                "direction": level.get_by_label("Direction").input_value(),
            }
            shown |= {f"levels[{place}]{name}": value for name, value in fields.items()}
        expected = {name: value for name, value in shown.items() if value not in ("", "other")}
        assert dict(page.evaluate("sent")) == expected
    console_errors[:] = [error for error in console_errors if "400" not in error]
