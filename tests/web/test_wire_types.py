from scripts import wire_types


def test_the_web_app_is_checked_against_the_present_wire_types():
    saved = wire_types.TARGET.read_text(encoding="utf-8")
    assert saved == wire_types.declarations(), "run: python scripts/wire_types.py"
