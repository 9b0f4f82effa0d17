"""However a button is pressed, it makes one item."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def posts(page):
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    return lambda resource: sum(url.endswith(f"/{resource}/") for url in sent)


def test_a_double_click_starts_one_analysis(page, posts):
    page.goto("/")
    page.get_by_role("button", name="Run the example").dblclick()
    expect(page.get_by_role("region", name="Summary")).to_be_visible()
    assert posts("analysis") == 1


@pytest.mark.parametrize(
    "press",
    [
        lambda button: button.dblclick(),
        lambda button: button.evaluate("button => { button.click(); button.click() }"),
        lambda button: button.evaluate(
            "({form}) => { form.requestSubmit(); form.requestSubmit() }"
        ),
    ],
    ids=["double click", "before the next render", "Enter twice"],
)
def test_a_dialog_makes_one_library(page, posts, press):
    page.goto("/libraries")
    page.get_by_role("button", name="New library").click()
    page.get_by_label("Title").fill("Made once")
    press(page.get_by_role("button", name="Create"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Made once")
    assert posts("library") == 1
    page.get_by_role("button", name="Delete Made once").click()
    page.get_by_role("button", name="Delete", exact=True).dblclick()
    expect(page.get_by_role("button", name="New library")).to_be_visible()
