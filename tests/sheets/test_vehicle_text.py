import pytest

from tests.sheets.samples import GUARD, VEHICLE_TABLE, open_chase, read, warned

NUMBERS = ("name", "size", "handling", "top_speed", "toughness", "armor")


def numbers(sheets):
    return [tuple(entry.get(key) for key in NUMBERS) for entry in sheets.vehicles]


def test_a_table_gives_each_row_with_its_notes_and_weapons():
    sheets = read(VEHICLE_TABLE)
    assert numbers(sheets) == [
        ("Courier Bike", 0, 1, "130 km/h", 8, 2),
        ("Kestrel 440", 4, -1, "190 km/h", 11, 2),
        ("Riot Truck", 8, 0, "90 km/h", 22, 7),
    ]
    assert [entry["kind"] for entry in sheets.vehicles] == ["motorcycle", "car", "truck"]
    assert [entry.get("heavy_armor") for entry in sheets.vehicles] == [None, None, True]
    assert [weapon["name"] for weapon in sheets.vehicles[2]["weapons"]] == ["Autocannon"]
    assert warned(sheets, "Riot Truck: ", "Water jet")
    open_chase(sheets)


@pytest.mark.parametrize(
    "printed",
    [
        "Tourer 3 4 (Large) +1 110 10 (2) 1+3 $9K",
        "Tourer 3 4 +1 110 mph 10(2) 1+3",
        "Tourer 3\t4 (Large)\t+1\t110\t10 (2)\t1+3",
        "Tourer 3\n4 (Large)\n+1\n110\n10 (2)\n1+3",
        "| Vehicle | Toughness | Handling | Fuel | Size | Top Speed |\n|-|-|-|-|-|-|\n"
        "| Tourer 3 | 10 (2) | +1 | 3 | 4 | 110 |",
        "Vehicle Size Handling Top Speed Fuel Toughness Crew\nTourer 3 4 +1 110 30 10 (2) 1+3",
        "Name,Size,Handling,Top Speed,Toughness,Armor\nTourer 3,4,1,110,10,2\n",
        "Tourer 3\nSize: 4 (Large); Handling: +1; Top Speed: 110 MPH; Toughness: 10 (2); Crew: 1",
        "Tourer 3\nSize 4, Handling +1, Top Speed 7 (110 MPH), Toughness 10 (2)",
    ],
)
def test_the_ways_that_one_vehicle_is_printed(printed):
    assert numbers(read(printed)) == [("Tourer 3", 4, 1, "110 mph", 10, 2)]


@pytest.mark.parametrize(
    ("cell", "speed"), [("2.150 km/h", "2150 km/h"), ("1,200", "1200 mph"), ("—", "140 mph")]
)
def test_a_speed_that_is_unclear_or_missing_is_guessed_with_a_warning(cell, speed):
    sheets = read(f"Mail Plane 7 (Large) 0 {cell} 12 (2) 1")
    assert sheets.vehicles[0]["top_speed"] == speed
    assert warned(sheets, "Mail Plane: ", speed)


def test_a_first_row_keeps_a_name_that_starts_like_a_column():
    sheets = read(VEHICLE_TABLE.replace("Courier Bike", "Speed Bike"))
    assert sheets.vehicles[0]["name"] == "Speed Bike"


def test_characters_and_vehicles_can_share_a_paste():
    sheets = read(f"{GUARD}\n{VEHICLE_TABLE}\n{GUARD}")
    apart = read(GUARD, VEHICLE_TABLE, GUARD)
    assert (sheets.characters, sheets.vehicles) == (apart.characters, apart.vehicles)
