"""The heart of an evening in Safari's engine and in Firefox. Screenshots are left in the test's folder."""

import json

import pytest

from tests.browser.acts import LAPTOP, PHONE, TV
from tests.browser.engines import firefox, wait_for, webkit

ILSE = "//*[@data-character][.//*[text()='Ilse']]"
PANEL = "//*[contains(concat(' ', @class, ' '), ' panel ')]"


def element(xpath):
    return (
        f"document.evaluate({json.dumps(xpath)}, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue"
    )


def sees(device, xpath):
    wait_for(lambda: device.evaluate(f"{element(xpath)}?.getBoundingClientRect().height > 0"), xpath)


def press(device, xpath):
    sees(device, xpath)
    device.click(xpath)


def shows_track(device, marks):
    boxes = f"[...{element(ILSE)}?.querySelector('.gauge')?.querySelectorAll('.box') ?? []]"
    wait_for(lambda: device.evaluate(f"{boxes}.map((box) => box.dataset.mark).join('')") == marks, f"the track {marks}")


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_console_a_tv_and_a_phone_follow_a_hit_and_keep_their_keys(game, engine, tmp_path):
    with engine(*LAPTOP) as console, engine(*TV) as tv, engine(*PHONE) as phone:
        devices = {"gm": console, "screen": tv, "play": phone}
        for page, device in devices.items():
            device.visit(game.url(page))
        press(phone, "//button[normalize-space()='Ilse']")
        sees(phone, "//button[.='That is not me']")
        for device in devices.values():
            shows_track(device, ".......")

        three = f"{PANEL}//button[normalize-space()='3']"
        press(console, three)
        sees(console, f"{three}[@aria-pressed='true']")
        press(console, f"{PANEL}//button[starts-with(., 'Apply')][@data-waiting='false']")
        for page, device in devices.items():
            shows_track(device, "XXX....")
            (tmp_path / f"{page}.png").write_bytes(device.screenshot())
            assert device.evaluate("document.documentElement.scrollWidth <= innerWidth"), page
        assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")

        for page, proof in (("gm", three), ("play", "//button[.='That is not me']")):
            device = devices[page]
            device.evaluate("hw.sparesSettled().then(() => [localStorage.clear(), sessionStorage.clear()])")
            device.visit(game.url(page, ""))
            sees(device, proof)
