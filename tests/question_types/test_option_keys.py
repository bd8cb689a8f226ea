"""What is typed for each option."""

import pytest

from interview.question_types.option_keys import option_keys


@pytest.mark.parametrize(
    ("labels", "keys"),
    [
        ("Red|Green", "1|2|3"),
        ("a|b|c|d|e|f|g|h|i|j", "1|2|3|4|5|6|7|8|9||"),
        ("0|1|2|10", "0|1|2|10|"),
        ("5|4|3|2|1|N/A", "5|4|3|2|1|6|"),
        ("None|10|20", "|10|20|"),
        ("−1|0|+1", "-1|0|1|"),
        ("7 days|30d|`90`|**1,000** days|２．５|0,5 l", "7|30|90|1000|2.5|0.5|"),
        ("1 day|3 days|1 week", "|3||"),
        ("P0|P1|$5|$9|Later", "0|1|5|9||"),
        ("Level 0|Level 1|Level 2", "0|1|2|"),
        ("Use 3 nodes|Use 2 nodes|Neither", "3|2||"),
        ("Step 1|Step 2|Stop", "1|2|3|4"),
        ("Node 18|Node 20|Python 3.12|Python 3.13", "1|2|3|4|5"),
        ("S3|1Password|Python 3", "1|2|3|4"),
    ],
)
def test_no_key_is_another_number_than_its_label_and_the_write_in_is_last(labels, keys):
    assert "|".join(key.text for key in option_keys(labels.split("|"), write_in=True)) == keys
