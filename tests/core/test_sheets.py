import pytest

from sigatlas import InputError
from sigatlas.core.expression.reading.sample_names import guess_control, guess_groups
from tests.support.experiments import SHEET, feature_counts

GROUPS = dict.fromkeys(["wt_1", "wt_2", "wt_3"], "A") | dict.fromkeys(["ko_1", "ko_2", "ko_3"], "B")


def rows(pattern, names=GROUPS):
    return "".join(pattern.format(name, GROUPS[name], n) + "\n" for n, name in enumerate(names))


@pytest.mark.parametrize(
    "sheet",
    [
        "sample\tgroup\n" + rows("{}\t{}", sorted(GROUPS)),
        "Sample , Group\n" + rows(" {} , {} ").upper(),
        "\ufeffOD;Condition;Name\r\n" + rows("0,{2};{1};{0}"),
        "My samples\n\nsample,group,rep\n" + rows("{},{},{}"),
        '"group" "rep"\n' + rows('"{}" "{}" {}'),
        rows("{}\t{}"),
        "file,group\n" + rows("/data/run 7/{}.sorted.bam,{}"),
        "file,group\n" + rows("{}.bam,{}"),
        "sample,group\n" + rows("{},{}").replace("wt_2,A", "wt_2,a"),
    ],
)
def test_a_sheet_is_joined_by_name(sheet, read, counts):
    dataset = read(feature_counts(counts), sheet=sheet)
    assert dataset.samples["group"].to_dict() == GROUPS
    assert dataset.notes == []


def test_unmatched_names_are_listed_on_both_sides(read, counts):
    dataset = read(counts.to_csv(), sheet=SHEET.replace("ko_3", "ko3b"))
    assert dataset.notes == [
        "In the sample sheet but not in the data: ko3b.",
        "Left out, as the sample sheet lacks them: ko_3.",
    ]
    assert "ko_3" not in dataset.prepared.scaled


def test_a_sheet_among_the_files_is_found(read, counts):
    sheet = "sample,genotype,rep\n" + rows("{},{},{}").replace(",B", ",fur")
    dataset = read({"a.csv": sheet, "b.csv": counts.to_csv()})
    assert dataset.samples["group"].tolist() == ["A"] * 3 + ["fur"] * 3


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (SHEET + "wt_1\tko\n", "more than once: wt_1"),
        ("strain,medium\nK12,LB\nB,LB\n", "No column of sheet.txt holds the samples' names"),
    ],
)
def test_an_unusable_sheet_names_its_cause(sheet, cause, read, counts):
    with pytest.raises(InputError, match=cause):
        read(counts.to_csv(), sheet=sheet)


@pytest.mark.parametrize(
    ("names", "groups"),
    [
        ("WT1 WT2 KO1 KO2", "WT WT KO KO"),
        ("pH5_1 pH5_2 pH7_1 pH7_2", "pH5 pH5 pH7 pH7"),
        ("wt_rep1_2h wt_rep2_2h wt_rep1_4h wt_rep2_4h", "wt_2h wt_2h wt_4h wt_4h"),
        ("GSM1_lasR_A GSM2_lasR_B GSM3_wt_A GSM4_wt_B", "lasR lasR wt wt"),
        ("a_1_S1 a_2_S2 b_1_S3 b_2_S4", "a a b b"),
        ("1_wt 2_wt 3_ko 4_ko", "wt wt ko ko"),
        ("anr1_(Pae)_2.CEL anr2_(Pae).CEL wt1_(Pae).CEL wt2_(Pae).CEL", "anr anr wt wt"),
        ("before after", "before after"),
        ("S1 S2 S3", "  "),
    ],
)
def test_groups_are_guessed_from_names(names, groups):
    assert guess_groups(names.split()) == groups.split(" ")


def test_the_control_is_guessed_from_its_name():
    assert guess_control(["Δfur", "K12_WT"]) == "K12_WT"
    assert guess_control(["", "confluent", "sparse"]) == "confluent"


def test_groups_come_from_an_oddly_named_column_that_has_a_control(read, counts):
    runs = [f"SRR10{number}7" for number in (2, 3, 5, 11, 13, 19)]
    cells = zip(runs, "ABCABC", ["control"] * 3 + ["treated"] * 3, strict=True)
    sheet = "id,cell,dex\n" + "".join(f"{','.join(row)}\n" for row in cells)
    samples = read(counts.set_axis(runs, axis=1).to_csv(), sheet=sheet).samples
    assert samples["group"].tolist() == samples["dex"].tolist()
