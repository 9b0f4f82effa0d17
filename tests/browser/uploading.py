"""Steps on a dataset's page."""

from playwright.sync_api import expect


def pick(page, button, name, text):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def compare_button(page):
    return page.get_by_role("button", name="Find what changed")


def compare(page):
    compare_button(page).click()
    expect(page.get_by_role("region", name="Summary")).to_be_visible()


def ticks(page, name):
    return page.get_by_role("group", name=name)


def type_in(page, cell, text):
    page.get_by_label(cell).fill(text)
    page.keyboard.press("Enter")


def upload(server, counts, sheet, name="Counts"):
    """The id of a dataset that has been read."""
    files = {"files": ("counts.csv", counts.to_csv()), "sheet": ("sheet.csv", sheet)}
    dataset = server.api("dataset/", files=files, data={"name": name})
    server.complete(dataset["reading"])
    return dataset["id"]


def analyse(server, dataset, name="ko against wt", **request):
    request = {"dataset": dataset, "name": name, "control": "wt", "treatment": "ko", **request}
    return server.complete(server.api("analysis/", request)["id"])
