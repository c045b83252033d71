"""The reader of workbooks is loaded only when one is checked, and must then be there without a network too."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

WORKBOOK = Path(__file__).parents[1] / "cases" / "sheets" / "merged-header.xlsx"


@pytest.mark.also_on_site("offline")
def test_a_first_workbook_is_checked_offline(visit):
    page = visit("#check?way=file")
    page.set_input_files("input[type=file]", WORKBOOK)
    expect(page.locator(".results table").first.locator("tbody tr")).to_contain_text(["Anna81", "Ben72"])
