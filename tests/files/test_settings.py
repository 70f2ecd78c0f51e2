from pathlib import Path

import pytest

from bot.settings import Settings, load_settings
from poltroon import BadInput


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_dot_env_reads_the_same_however_it_was_saved(env_file, encoding):
    env_file.write_bytes(
        "# café\r\nexport discord_token = “a.b-c” \r\nPOLTROON_DB=C:\\é\\$x.db\r\n".encode(encoding)
    )
    assert load_settings(env_file) == Settings("a.b-c", Path("C:\\é\\$x.db"))


def test_the_environment_wins(env_file, monkeypatch):
    env_file.write_text("DISCORD_TOKEN=file\nPOLTROON_KEEP_DAYS=5")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert load_settings(env_file) == Settings("environment", keep_days=5)


def test_the_example_holds_the_defaults():
    assert load_settings(Path(__file__).parents[2] / ".env.example") == Settings()


@pytest.mark.parametrize("line", ["DISCORD_TOKEN: secret", "secret", 'DISCORD_TOKEN="secret'])
def test_a_bad_line_is_named_but_never_shown(env_file, line):
    env_file.write_text(f"# a comment\n\n{line}\n")
    with pytest.raises(BadInput, match="Line 3") as error:
        load_settings(env_file)
    assert "secret" not in str(error.value)
    assert "secret" not in repr(Settings("secret"))


def test_a_tilde_that_names_no_user_is_part_of_the_files_name(env_file, monkeypatch):
    monkeypatch.setenv("POLTROON_DB", "~x.db")
    assert load_settings(env_file).database == Path("~x.db")
