"""The subjects of `clarify`. All have the same shape, so a catalogue can be told in any of them."""

from dataclasses import dataclass

ATTRIBUTES = 10
VALUES = 4


@dataclass(frozen=True)
class Domain:
    """A kind of thing. Each value is one word that occurs nowhere else, so all entries are equally long."""

    noun: str
    values: dict[str, tuple[str, ...]]

    @property
    def attributes(self) -> list[str]:
        return list(self.values)


def _domain(noun: str, **values: str) -> Domain:
    return Domain(noun, {attribute: tuple(words.split()) for attribute, words in values.items()})


DOMAINS = {
    "films": _domain(
        "film",
        genre="comedy thriller romance western",
        setting="desert harbour forest prison",
        hero="nurse pilot thief teacher",
        villain="banker general landlord twin",
        language="French Korean Spanish Hindi",
        decade="1960s 1970s 1980s 1990s",
        soundtrack="jazz choral electronic folk",
        ending="happy tragic open circular",
        source="novel play memoir legend",
        theme="revenge exile friendship greed",
    ),
    "games": _domain(
        "board game",
        theme="pirates farming space railways",
        mechanism="auctions drafting bluffing trading",
        board="hexagonal square modular circular",
        material="wood plastic metal cardboard",
        box="red blue black yellow",
        audience="children families experts couples",
        origin="Germany Japan Canada Poland",
        currency="gold shells grain favours",
        goal="wealth territory survival speed",
        randomiser="dice cards spinner bag",
    ),
    "plants": _domain(
        "plant",
        flower="white purple orange crimson",
        leaf="oval feathery spiny heartlike",
        habitat="marsh cliff meadow woodland",
        scent="lemon honey pepper smoke",
        fruit="berry pod nut capsule",
        season="spring summer autumn winter",
        pollinator="bee moth bat wind",
        habit="climbing creeping upright bushy",
        use="dye tea rope medicine",
        soil="clay chalk sand peat",
    ),
    "towns": _domain(
        "town",
        landscape="coast valley plateau delta",
        industry="mining weaving fishing printing",
        landmark="tower bridge fortress windmill",
        festival="lanterns kites masks horses",
        climate="rainy arid foggy snowy",
        speciality="dumplings cheese eel gingerbread",
        transport="tram ferry funicular bus",
        founder="monk queen merchant outlaw",
        emblem="heron boar anchor oak",
        masonry="brick granite limestone slate",
    ),
    "dishes": _domain(
        "dish",
        base="rice barley noodles potato",
        protein="lamb tofu prawns lentils",
        spice="cumin ginger saffron paprika",
        method="baked steamed fried smoked",
        sauce="yoghurt tomato peanut plum",
        garnish="mint sesame almonds chives",
        occasion="wedding harvest breakfast funeral",
        vessel="bowl skillet leaf jar",
        texture="crisp creamy chewy crumbly",
        vegetable="leek pumpkin spinach aubergine",
    ),
    "ships": _domain(
        "ship",
        rig="schooner brig ketch barque",
        cargo="timber salt wool tea",
        hull="oak iron teak steel",
        figurehead="lion mermaid eagle knight",
        flag="Danish Dutch Chilean Greek",
        route="Baltic Pacific Arctic Caribbean",
        fate="wrecked scrapped preserved missing",
        owner="navy widow cooperative university",
        paintwork="green black grey ochre",
        mascot="cat parrot goat terrier",
    ),
    "bands": _domain(
        "band",
        style="punk soul reggae ambient",
        lineup="duo trio quartet sextet",
        hometown="Lagos Leeds Osaka Lima",
        instrument="cello banjo trumpet accordion",
        decade="1970s 1980s 1990s 2000s",
        costume="masks suits capes overalls",
        subject="politics heartbreak travel myths",
        logo="moth lighthouse wolf comet",
        breakthrough="radio festival advert contest",
        singer="soprano alto tenor baritone",
    ),
}
