"""A teacher pastes or uploads an export, and mends it in the preview."""

from playwright.sync_api import expect

from tests.classroom.seats.test_roster_files import workbook

EXPORT = (
    "Last name\tFirst name\tEmail\nMoss\tIda\tida@school.example\nLi\tTom\ttom@school.example\n"
    "Roe\tTom\troe@school.example\nRao\tUma\tuma@school.example"
)


def test_columns_ticks_and_edits_decide_the_seats_with_scripts_off(open_page):
    page = open_page("/classes", scripts=False)
    page.fill("#name", "7B")
    page.get_by_role("button", name="Create the class").click()
    page.get_by_role("link", name="Students", exact=True).click()
    page.fill("#roster", EXPORT)
    page.get_by_role("button", name="Preview the names").click()
    expect(page.get_by_label("Name on line 2")).to_have_value("Ida Moss")
    page.get_by_label("Followed by").select_option(label="Nothing")
    page.get_by_role("button", name="Use these columns").click()
    expect(page.get_by_label("Name on line 2")).to_have_value("Ida")
    page.get_by_label("Name on line 2").fill("Idie")
    page.get_by_label("Give line 5 a seat").uncheck()
    page.get_by_role("button", name="Add the seats").click()
    expect(page.get_by_role("status")).to_contain_text("Added 2 seats")
    page.get_by_label("Name on line 4").fill("Tom R")
    page.get_by_role("button", name="Add the seats").click()
    expect(page.locator(".seats b")).to_have_text(["Idie", "Tom", "Tom R"])
    expect(page.get_by_role("button", name="Unlock the class")).to_be_visible()


DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "7B.tsv"));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector("h1").dispatchEvent(drop);
}"""


def test_a_chosen_or_a_dropped_file_comes_to_the_preview(open_page):
    page = open_page("/classes")
    page.fill("#name", "7B")
    page.get_by_role("button", name="Create the class").click()
    page.get_by_role("link", name="Students", exact=True).click()
    file = {"name": "7B.xlsx", "mimeType": "application/octet-stream", "buffer": workbook()}
    page.get_by_label("Choose or drop a file").set_input_files(file)
    page.get_by_role("button", name="Preview the names").click()
    expect(page.get_by_label("Id on line 5")).to_have_value("00412")
    page.get_by_role("button", name="Add the seats").click()
    expect(page.locator(".seats b")).to_have_count(3)
    page.wait_for_load_state()
    page.evaluate(DROP, EXPORT)
    expect(page.get_by_label("Name on line 2")).to_have_value("Ida Moss")
