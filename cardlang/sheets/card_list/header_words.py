"""The headers that designers give their columns, in the languages that most of them write."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ...runtime.names import fold
from ...sheet_cards import Role

_LONGEST_HEADER = 60
# For each role, the surest come first.
_WORDS: dict[Role, str] = {
    "name": """name, title, card, cardname, cardtitle, names, nom, titre, nombre, titulo, nome, titolo, titel,
        kartenname, karte, carte, carta, naam, namn, navn, nimi, nazwa, nazev, название, имя, 名前, 名称,
        カード名, 名字, 卡名, 名稱, 이름, שם, الاسم, اسم""",
    "type": """type, cardtype, typeline, kind, types, category, typ, kartentyp, kategorie, tipo, categorie, categoria,
        soort, тип, タイプ, 種類, 类型, 類型, 종류, סוג, النوع, نوع""",
    "cost": """cost, mana cost, casting cost, mana, price, costs, kosten, preis, cout, prix, coste, costo, custo,
        precio, koszt, стоимость, цена, コスト, 费用, 費用, 비용, עלות, מחיר, التكلفة""",
    "text": """rules text, text, cardtext, rules, rule, oracle text, effect, effects, ability, abilities, body,
        description, desc, question, prompt, instructions, regeltext, kartentext, effekt, fahigkeit, beschreibung,
        frage, texte, effet, texto, efecto, efeito, habilidad, descripcion, descricao, pregunta, testo, effetto,
        descrizione, tekst, opis, текст, эффект, описание, テキスト, 効果, 説明, 效果, 描述, 文本, 효과, טקסט,
        תיאור, النص, نص, الوصف""",
    "flavor": """flavor, flavour, flavor text, flavour text, flavortext, flavourtext, quote, lore, fluff, snark, zitat,
        ambiance, citation, ambientacion, フレーバー""",
    "quantity": """quantity, qty, copies, count, number of copies, number of cards, num copies, no of copies,
        of copies, of cards, in deck, deck count, qnty, quant, how many, anzahl, menge, quantite, qte, exemplaires,
        cantidad, copias, quantidade, qtd, quantita, aantal, antal, ilosc, количество, кол во, 枚数, 数量, 數量, 张数,
        수량, כמות, الكمية, العدد, amount, num, frequency, freq""",
    "picture": """image, picture, art, artwork, illustration, img, pic, photo, graphic, images, arte, front, icon, file,
        filename, bild, imagen, imagem, immagine, afbeelding, obraz, изображение, картинка, 画像, イラスト, 图片, 圖片,
        תמונה, صورة, الصورة""",
    "back": "back, cardback, backs, reverse, ruckseite, dos, verso, reverso, dorso, retro, рубашка, 裏面, 卡背",
    "subtitle": "subtitle, untertitel, sous titre, subtitulo",
    "kind": "subtype, subtypes, sub type, untertyp, sous type, subtipo",
    "rarity": "rarity, seltenheit, rarete, rareza, raridade, rarita, редкость, レアリティ, 稀有度",
    "index": "rank, suit, index",
    "color": """color, colour, faction, element, class, clan, house, team, tribe, affinity, colors, colours, farbe,
        fraktion, couleur, faccion, cor, colore, fazione, цвет, фракция, 色, 属性, 颜色, 阵营""",
    "footer": """id, code, set, expansion, artist, illustrator, credit, credits, copyright, version, serial,
        collector number""",
}
# "Image file" is a picture, and "Gold cost" a cost, though less surely than "Image" and "Cost".
_FILLERS = frozenset(["card", "cards", "the", "file", "filename", "path", "url", "link", "line"])
_AS_LAST_WORD: dict[str, Role] = {
    **{"name": "name", "title": "name", "cost": "cost", "type": "type", "text": "text", "description": "text"},
    **{"image": "picture", "img": "picture", "art": "picture", "qty": "quantity", "quantity": "quantity"},
}
_OF_A_PICTURE = frozenset(["image", "img", "art", "picture", "icon", "name", "text"])
LESS_SURE = 1000
# These may as well be an amount of money or of damage.
DOUBTFUL_QUANTITIES = ("amount", "num", "frequency", "freq")


class Meaning(NamedTuple):
    role: Role
    doubt: int  # of two headers for one role, the one with less is taken
    words: str  # without a number, so that "Ability 1" and "Ability 2" are alike


def words_of(header: str) -> list[str]:
    """Without case, accents, signs or a remark in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"(?<=.)(\(.*\)|\[.*\])", "", header[:_LONGEST_HEADER]))
    plain = "".join(c for c in unicodedata.normalize("NFKD", fold(spaced)) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+", plain)


_KNOWN = {
    " ".join(words_of(word)): Meaning(role, doubt, " ".join(words_of(word)))
    for role, words in _WORDS.items()
    for doubt, word in enumerate(words.split(","))
}


@lru_cache(maxsize=4096)
def meaning_of(header: str) -> Meaning | None:
    if len(header) > _LONGEST_HEADER:
        return None
    words = words_of(header)
    bare = [word for word in words if word not in _FILLERS]
    if known := _KNOWN.get(" ".join(words)) or _KNOWN.get(" ".join(bare)):
        return known
    if len(bare) != 2:
        return None
    if words[:2] == ["type", "line"]:
        return Meaning("type", LESS_SURE, " ".join(bare))
    if "back" in bare and _OF_A_PICTURE.intersection(bare):
        return Meaning("back", LESS_SURE, " ".join(bare))
    role = "picture" if bare[0] in ("image", "img", "art") and bare[1] == "name" else _AS_LAST_WORD.get(bare[1])
    return Meaning(role, LESS_SURE, " ".join(bare)) if role else None
