from tests.rules.after_sundown.scenes import on_foot


def test_a_modifier_for_the_scene_ends_when_a_rule_leads_into_the_next():
    scene = on_foot(lead="wide").start()
    for ends in ("scene", "never"):
        scene.act("add-modifier", target="Nurse", name=ends, ends=ends)
    scene.act("end-scene", outcome="caught").hits(1, 2).act("next-scene")
    assert [effect.name for effect in scene.game.character("Nurse").effects] == ["never"]
