import pytest

from ilps.training.data.credits import licence


@pytest.mark.parametrize(
    "readme, file, expected",
    [
        ("PD", "Under Creative Commons Attribution-ShareAlike 4.0.", "CC BY-SA 4.0"),
        ("PD", "See creativecommons.org/licenses/by/3.0/legalcode", "CC BY 3.0"),
        ("CC BY 4.0", "Attribution-NonCommercial-\nShareAlike 3.0", "CC BY-NC-SA 3.0"),
        ("CC BY-NC 4.0", "CC BY-SA 4.0", "CC BY-NC 4.0 (README), CC BY-SA 4.0"),
        ("GPL 3.0", "GNU General Public License 3.0", "GPL 3.0"),
        ("CC BY 4.0", None, "CC BY 4.0"),
    ],
)
def test_the_licence_file_counts(tmp_path, readme, file, expected):
    (tmp_path / "README.md").write_text(f"License: {readme}\n")
    if file:
        (tmp_path / "LICENSE.txt").write_text(file)
    assert licence(tmp_path) == expected
