from scripts.wire_schemas import FOLDER, schemas


def test_the_published_schemas_match_the_wire_types():
    published = {file.name: file.read_text(encoding="utf-8") for file in FOLDER.iterdir()}
    assert published == schemas(), "run: python scripts/wire_schemas.py"
