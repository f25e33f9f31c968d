"""The spreadsheet's formulas give what LibreOffice gives, and no formula can hang or crash the server."""

import re
import subprocess
from random import Random
from xml.etree import ElementTree
from xml.sax.saxutils import escape
from zipfile import ZipFile

import pytest

from cuakit.apps.spreadsheets.formulas.library import FUNCTIONS
from cuakit.apps.spreadsheets.formulas.references import copied
from cuakit.apps.spreadsheets.formulas.syntax import parse
from cuakit.testing import HeadlessApp

DATA = [
    ["Apple", 10, 2.5, "North", 45322],
    ["banana", -4, 0.1, "South", 45351],
    ["Cherry pie", 25, 1234.567, "north", 45657],
    ["apple", 0, -2.675, "East", 36526],
    ["  two  words ", None, 0.2, None, 46092.75],
    ["a*b", 7, "n/a", "South", 45716],
]
RATES = [[0, 50, 80], ["low", "middle", "high"]]
CASES = r"""
1+2*3 | (1+2)*3 | 7-2-1 | 8/4/2 | 2^3^2 | -2^2 | 2^-1 | --B1 | +B2 | 50%*B1 | 1/0 | B1/B5 | 1E3+.5 | "3"+4 | A1+1
0.1+0.2=0.3 | 0.3-0.1-0.2 | 1<2 | 2<=2 | 3>4 | 3>=4 | 1<>1 | A1=A4 | A1<A2 | A1>B1 | B5=0 | B5="" | (1<2)+1
A1&B1 | 1&2+3 | "say ""hi"" "&C1 | B5&"x" | 1/3&"" | $B$1+B$2+$B3 | B5 | A1 | TRUE | TRUE() | FALSE() | 1&2="12"
'Tax rates'!B1 | SUM('Tax rates'!1:1) | SUM(B:B) | SUM(B3:B1) | SUM(Data!B1:C2) | SUM(Amounts) | sum(b1,c1) | NOPE(1)
SUM(A1:C6) | SUM(B1,B2,5) | SUM(B1:B3)*2+MAX(B1:B3) | SUM(A1) | SUM(B1,1/0) | SUM(TRUE,1) | PRODUCT(B1:B3) | PRODUCT(A1:A2)
AVERAGE(B1:B6) | AVERAGE(A1:A2) | COUNT(A1:E6) | COUNTA(A1:E6) | COUNTBLANK(A1:E6) | MAX(B1:C6) | MAX(A1:A2) | MIN(B1:C6)
MEDIAN(B1:B6) | MEDIAN(B1:B4) | STDEV(B1:B6) | STDEV.S(C1:C5) | STDEV(B1) | LARGE(B1:B6,2) | SMALL(B1:B6,2) | LARGE(B1:B6,9)
RANK(7,B1:B6) | RANK(7,B1:B6,1) | PMT(0.05/12,360,200000) | PMT(0,10,500) | PMT(0.1,5,100,50,1)
COUNTIF(A1:A6,"apple") | COUNTIF(A1:A6,"*e") | COUNTIF(A1:A6,"?pple") | COUNTIF(A1:A6,"a~*b") | COUNTIF(B1:B6,">5")
COUNTIF(B1:B6,"<="&B6) | COUNTIF(B1:B6,0) | COUNTIF(B1:B6,"10") | COUNTIF(D1:D6,"<>north") | COUNTIF(D1:D6,"") | COUNTIF(D1:D6,"<>")
COUNTIF(D1:D6,">m") | COUNTIF(B1:B6,"<>0") | COUNTIF(E1:E6,">="&DATE(2024,3,1)) | COUNTIFS(D1:D6,"north",B1:B6,">10")
SUMIF(B1:B6,">0") | SUMIF(D1:D6,"South",B1:B6) | SUMIF(D:D,D1,C:C) | AVERAGEIF(D1:D6,"n*",B1:B6) | AVERAGEIF(B1:B6,">99")
SUMIFS(B1:B6,D1:D6,"South",B1:B6,">0") | SUMIFS(B1:B6,D1:D5,"South") | AVERAGEIFS(B1:B6,D1:D6,"north") | MAXIFS(B1:B6,D1:D6,"South")
MINIFS(B1:B6,D1:D6,"South") | SUMPRODUCT(B1:B6,C1:C6) | SUMPRODUCT((D1:D6="north")*B1:B6) | SUMPRODUCT(--(B1:B6>0))
SUMPRODUCT(LEN(A1:A6)) | SUMPRODUCT(B1:B2,C1:C3) | SUMPRODUCT(B1:B3*'Tax rates'!A1:C1) | SUMPRODUCT(1/COUNTIF(A1:A4,A1:A4))
IF(B1>5,"big","small") | IF(B4,1) | IF(B4=0,0,1/B4) | IF(1/0,1,2) | IF(B5,1,2) | IFS(B1<5,"a",B1<50,"b") | IFS(B4,1)
IFERROR(1/0,"none") | IFERROR(B1,0) | IFNA(MATCH(99,B1:B6,0),"none") | IFNA(1/0,1) | AND(B1>0,B2>0) | AND(B1:B3) | OR(B4,B1>0)
OR(B4,FALSE) | NOT(B4) | NOT(B1) | AND(1,1)=TRUE | ISBLANK(B5) | ISBLANK(B4) | ISNUMBER(C6) | ISNUMBER(C5) | ISTEXT(C6)
ISERROR(1/0) | ISNA(1/0) | ISNA(MATCH("z",A1:A6,0))
VLOOKUP("APPLE",A1:D6,2,FALSE) | VLOOKUP("ch*",A1:D6,4,0) | VLOOKUP("fig",A1:D6,2,FALSE) | VLOOKUP("apple",A1:D6,9,FALSE)
VLOOKUP(45400,E1:E3,1,TRUE) | HLOOKUP(50,'Tax rates'!A1:C2,2,FALSE) | HLOOKUP(79,'Tax rates'!A1:C2,2,TRUE) | HLOOKUP(-1,'Tax rates'!A1:C2,2,TRUE)
MATCH(25,B1:B6,0) | MATCH(60,'Tax rates'!A1:C1,1) | MATCH(0,B1:B2,-1) | INDEX(A1:D6,3,2) | INDEX(A1:A6,2) | INDEX(A1:D1,1,4)
INDEX(A1:D6,7,1) | SUM(INDEX(A1:D6,0,2)) | INDEX(B1:B6,MATCH("East",D1:D6,0))
LEN(A5) | LEN(C3) | UPPER(A3) | LOWER(A3) | PROPER(A3) | TRIM(A5) | CONCATENATE(A1," ",B1,B5) | CONCAT(A1:B2) | TEXTJOIN(", ",TRUE,D1:D6)
TEXTJOIN("-",FALSE,D4:D6) | LEFT(A3) | LEFT(A3,3) | LEFT(A3,-1) | RIGHT(A3,3) | RIGHT(A3,0) | RIGHT(A3,99) | MID(A3,2,4) | MID(A3,0,1) | MID(A3,50,1)
SUBSTITUTE(A2,"a","o") | SUBSTITUTE(A2,"a","o",2) | SUBSTITUTE(A2,"a","o",4) | SUBSTITUTE(A2,"","o") | FIND("an",A2,3) | FIND("A",A2)
SEARCH("PIE",A3) | VALUE("12.5") | VALUE("12%") | VALUE("x") | TEXT(C3,"0.00") | TEXT(C3,"$#,##0.00") | TEXT(-C3,"#,##0") | TEXT(C2,"0%")
TEXT(C2,"0.0%") | TEXT(7,"000") | TEXT(C1,"0.##") | TEXT(C3,"0.00E+00") | TEXT(B2,"0;(0)") | TEXT(A1,"0") | TEXT(C2,"#.00")
TEXT(E1,"yyyy-mm-dd") | TEXT(E1,"mmm d, yyyy") | TEXT(E1,"dddd, mmmm dd") | TEXT(E1,"m/d/yy ddd") | TEXT(E5,"hh:mm:ss") | TEXT(E5,"h:mm AM/PM")
ROUND(2.5,0) | ROUND(C4,2) | ROUND(C3,-2) | ROUND(1.005,2) | ROUND(C3) | ROUNDUP(C4,1) | ROUNDUP(0.1+0.2,1) | ROUNDDOWN(C4,1) | TRUNC(C4) | INT(C4)
ABS(B2) | CEILING(C3,5) | CEILING(2.1,0.1) | CEILING(-2.5,2) | CEILING(-2.5,-2) | CEILING(2,0) | FLOOR(C3,0.25) | FLOOR(-2.5,2) | FLOOR(2.5,-2)
MOD(10,3) | MOD(-10,3) | MOD(10,-3) | MOD(1,0) | MOD(5.5,2) | POWER(2,10) | POWER(9,0.5) | POWER(10,400) | SQRT(16) | SQRT(-1)
DATE(2025,1,31) | DATE(2024,14,0) | DATE(2024,3,-5) | YEAR(E1) | MONTH(E2) | DAY(E5) | YEAR("2025-01-31") | WEEKDAY(E1) | WEEKDAY(E1,2) | WEEKDAY(E1,3)
DAYS(E3,E1) | EDATE(E1,1) | EOMONTH(E2,-2) | DATEDIF(E4,E3,"Y") | DATEDIF(E1,E2,"M") | DATEDIF(E1,E3,"d") | DATEDIF(E4,E6,"YM")
DATEDIF(E4,E6,"MD") | DATEDIF(E1,E6,"YD") | DATEDIF(E3,E1,"D")
"""
TABLE = [case.strip() for line in CASES.strip().splitlines() for case in line.split(" | ")]
# Older versions of LibreOffice lack these, so it is given a formula that means the same.
EQUIVALENTS = {
    'XLOOKUP("East",D1:D6,A1:A6)': 'INDEX(A1:A6,MATCH("East",D1:D6,0))',
    'XLOOKUP("West",D1:D6,A1:A6,"none")': 'IFNA(INDEX(A1:A6,MATCH("West",D1:D6,0)),"none")',
    "SUM(B2:B)": "SUM(B2:B999)",
    "CEILING(C1)": "CEILING(C1,1)",
}
# Where rewards expect something else than LibreOffice gives.
DIFFERENCES = {
    # There are three errors. #VALUE!, #NAME?, #NUM! and #REF! are all #ERROR!.
    "A1*2": "#ERROR!",
    # AND, OR and NOT give 1 or 0, and other truth values are stored as text.
    "AND(1,1)": 1,
    "OR(0,0)": 0,
    "NOT(0)": 1,
    "1<2": "TRUE",
    # Look-ups are exact unless their last argument asks for the nearest value.
    "MATCH(60,'Tax rates'!A1:C1)": "#N/A",
    "HLOOKUP(60,'Tax rates'!A1:C2,2)": "#N/A",
    "VLOOKUP(45400,E1:E3,1)": "#N/A",
    # The clock is the episode's, and gives US-style text that still counts as a date.
    "TODAY()": "3/11/2026",
    "LEFT(NOW(),15)": "3/11/2026 10:30",
    "TODAY()-DATE(2026,3,1)": 10,
}
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def random_formula(rng, depth):
    def part():
        return random_formula(rng, depth - 1)

    if not depth:
        return rng.choice(
            [str(rng.randint(0, 12)), f"{rng.uniform(0, 99):.2f}", f"B{rng.randint(1, 6)}", "$C$3", "C1"]
        )
    area = f"B{rng.randint(1, 3)}:C{rng.randint(4, 5)}"
    return rng.choice(
        [
            lambda: f"{part()}{rng.choice('+-*/')}{part()}",
            lambda: f"({part()}{rng.choice('+-*')}{part()})",
            lambda: f"-({part()})^{rng.randint(1, 2)}",
            lambda: f"IF({part()}{rng.choice(['<', '>', '=', '<>', '<=', '>='])}{part()},{part()},{part()})",
            lambda: f"{rng.choice(['SUM', 'MAX', 'MIN', 'AVERAGE', 'MEDIAN'])}({area},{part()})",
            lambda: f"{rng.choice(['ROUND', 'ROUNDUP', 'ROUNDDOWN'])}({part()},{rng.randint(-1, 2)})",
            lambda: f"{rng.choice(['ABS', 'INT'])}({part()})",
            lambda: f"IFERROR({part()},{part()})",
            lambda: f"MOD(INT({part()}),{rng.randint(2, 9)})",
            lambda: (
                f'{rng.choice(["SUMIF", "COUNTIF"])}({area},"{rng.choice(["<", ">="])}{rng.randint(0, 9)}")'
            ),
            lambda: (
                f"LEN(MID(A{rng.randint(1, 6)}&D{rng.randint(1, 6)},{rng.randint(1, 9)},{rng.randint(0, 9)}))"
            ),
        ]
    )()


RANDOM = [random_formula(Random(seed), 1 + seed % 4) for seed in range(600)]
COMPARED = [*TABLE, *EQUIVALENTS, *RANDOM]


def cells_of(rows):
    return {
        f"{c}{n}": v
        for n, row in enumerate(rows, 1)
        for c, v in zip("ABCDE", row, strict=False)
        if v is not None
    }


def results(formulas, cells=None):
    """Paste formulas into column H of the app, and return what it stores as `computed`."""
    sheets = {"Data": cells or cells_of(DATA), "Tax rates": cells_of(RATES)}
    state = {
        "sheets": [
            {
                "id": name,
                "name": name,
                "data": {key: {"value": str(v), "formula": str(v)} for key, v in data.items()},
            }
            for name, data in sheets.items()
        ],
        "namedRanges": [{"name": "Amounts", "sheetId": "Data", "range": "B1:B6"}],
        "selectedCell": "H1",
    }
    app = HeadlessApp("spreadsheets", state, "/spreadsheet")
    app.do("paste", part="all", value="\n".join(f"={formula}" for formula in formulas))
    app.html()
    return [app.state["sheets"][0]["data"][f"H{n}"]["computed"] for n in range(1, len(formulas) + 1)]


def sheet_xml(cells):
    rows = {}
    for key, value in cells.items():
        if not isinstance(value, str):
            body = f"><v>{value}</v>"
        elif value.startswith("="):
            body = "><f>{}</f>".format(
                re.sub(
                    r"\b(IFS|IFNA|M..IFS|CONCAT|TEXTJOIN|DAYS|STDEV\.S)\(", r"_xlfn.\g<0>", escape(value[1:])
                )
            )
        else:
            body = f' t="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is>'
        rows.setdefault(int(key[1:]), []).append(f'<c r="{key}"{body}</c>')
    data = "".join(f'<row r="{number}">{"".join(row)}</row>' for number, row in sorted(rows.items()))
    return f'<worksheet xmlns="{MAIN}"><sheetData>{data}</sheetData></worksheet>'


def relations(*targets):
    links = (
        f'<Relationship Id="r{n}" Type="{RELATION}/{kind}" Target="{to}"/>'
        for n, (kind, to) in enumerate(targets)
    )
    return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{"".join(links)}</Relationships>'


def write_workbook(path, formulas):
    kind = "application/vnd.openxmlformats-"
    parts = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{kind}package.relationships+xml"/>'
        f'<Override PartName="/xl/workbook.xml" ContentType="{kind}officedocument.spreadsheetml.sheet.main+xml"/></Types>',
        "_rels/.rels": relations(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": relations(("worksheet", "data.xml"), ("worksheet", "rates.xml")),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{RELATION}"><sheets><sheet name="Data" sheetId="1" r:id="r0"/>'
        '<sheet name="Tax rates" sheetId="2" r:id="r1"/></sheets>'
        '<definedNames><definedName name="Amounts">Data!$B$1:$B$6</definedName></definedNames></workbook>',
        "xl/data.xml": sheet_xml(
            cells_of(DATA) | {f"H{n}": f"={text}" for n, text in enumerate(formulas, 1)}
        ),
        "xl/rates.xml": sheet_xml(cells_of(RATES)),
    }
    with ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)


def libreoffice_results(formulas, folder):
    write_workbook(folder / "cases.xlsx", formulas)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", "cases.xlsx"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)
    with ZipFile(folder / "out" / "cases.xlsx") as archive:
        root = ElementTree.fromstring(archive.read("xl/worksheets/sheet1.xml"))
    for cell in root.iter(f"{{{MAIN}}}c"):
        if cell.get("r").startswith("H"):
            text = cell.findtext(f"{{{MAIN}}}v")
            if cell.get("t") == "e":
                yield text if text in ("#DIV/0!", "#N/A") else "#ERROR!"
            else:
                yield text if cell.get("t") == "str" else pytest.approx(float(text), rel=1e-11, abs=1e-11)


def test_formulas_agree_with_libreoffice(tmp_path):
    theirs = libreoffice_results([EQUIVALENTS.get(formula, formula) for formula in COMPARED], tmp_path)
    ours = [{"TRUE": 1, "FALSE": 0}.get(result, result) for result in results(COMPARED)]
    compared = zip(COMPARED, ours, theirs, strict=True)
    assert [(formula, own, other) for formula, own, other in compared if own != other] == []


def test_every_function_and_operator_is_compared():
    used = {name for formula in [*TABLE, *EQUIVALENTS] for name in parse(f"={formula}").functions}
    assert {
        name for name in FUNCTIONS if name not in used and (name[0].isalpha() or name not in CASES)
    } == set()


def test_the_deliberate_differences():
    assert dict(zip(DIFFERENCES, results(list(DIFFERENCES)), strict=True)) == DIFFERENCES


def test_amounts_and_dates_count_as_numbers_and_keep_their_text():
    cells = {"A1": "$1,200.50", "A2": "10%", "A3": "2025-01-31", "A4": "'007"}
    formulas = ["A1*A2", "SUM(A1:A2)", "A3+1", "A3", 'A1&""', "A4", 'COUNTIF(A3,">1/1/2025")']
    assert results(formulas, cells) == pytest.approx(
        [120.05, 1200.6, 45689, "2025-01-31", "$1,200.50", "007", 1]
    )


@pytest.mark.parametrize(
    "formula",
    [
        "(" * 900 + "1" + ")" * 900,
        "-" * 1500 + "1",
        "+".join("1" * 900),
        "1+" * 4000 + "1",
        "SUBSTITUTE(" * 9 + '"aaaaaaaaaa"' + ',"a","aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa")' * 9,
        "SUMPRODUCT(I1:I9999*I1:AH1)",
        "9^9^9^9",
        "DATE(1E9,1E99,1)",
        'TEXT(1E300,"yyyy")',
        "H1+1",
        "SUM(H:H)",
        "B1:B3",
        "SUM(",
        "Missing!A1",
    ],
    ids=lambda formula: formula[:20],
)
def test_a_formula_beyond_the_limits_is_an_error(formula):
    assert results([formula]) == ["#ERROR!"]


def test_many_wildcards_do_not_backtrack():
    assert results([f'COUNTIF(A1,"{"*a" * 60}*b")'], {"A1": "a" * 5000}) == [0]


def test_a_long_chain_needs_no_deep_recursion():
    cells = {f"A{n}": f"=A{n + 1}+1" for n in range(1, 3001)}
    assert results(["A1"], cells) == [3000]


def test_any_arguments_give_a_value_or_an_error():
    rng = Random(0)
    odd = [
        "",
        "0",
        "-1",
        "2",
        "1E308",
        "0.5",
        '""',
        '"x"',
        "A1:E6",
        "B1:B6",
        "B5",
        "1/0",
        "TRUE",
        "E1",
        "A1:E1",
    ]
    names = [name for name in FUNCTIONS if name[0].isalpha()]
    formulas = [
        f"{name}({','.join(rng.choices(odd, k=rng.randint(0, 5)))})" for name in names for _ in range(30)
    ]
    assert {type(result) for result in results(formulas)} == {int, float, str}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("=B2+$B2+B$2+$B$2", "=C4+$B4+C$2+$B$2"),
        ("=sum(a:a, 2:3, 'A1 b'!A2:A)&\"A1\"", "=sum(B:B, 4:5, 'A1 b'!B4:B)&\"A1\""),
        ("B2", "B2"),
    ],
)
def test_copying_moves_relative_references(formula, expected):
    assert copied(formula, 2, 1) == expected
