import pytest

from hookpack.system.secrets import mask, mask_all

KEY = "sk-ant-api03-" + "Ab3_x-" * 15


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("tests/test_api.py::test_login[{}-200]", KEY),
        ("TestLogin/key_{}", "ghp_" + "aB1" * 12),
        ("the id is {}.", "AKIA" + "QWERTYUI" * 2),
        ("cookie {} expires", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.c2lnbmF0dXJlLXNpZ25hdHVyZQ"),
        ("postgres://shop:{}@db/shop", "hunter"),
        ("DB_PASSWORD={} pytest", "hunter2"),
        ('{{"apiKey": "{}"}}', "0f3a9c77d1"),
        ("Authorization: Bearer {}", "0f3a9c77d1"),
        ("key:\n{}\nnext", "-----BEGIN RSA PRIVATE KEY-----\nMIIEow\n-----END RSA PRIVATE KEY-----"),
    ],
)
def test_a_secret_is_masked_once_and_the_same_way_each_time(text, secret):
    masked = mask(text.format(secret))
    assert secret not in masked
    assert masked.startswith(text.format("\0").partition("\0")[0] + "masked-")
    assert mask(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "tests/test_token.py::test_token_v2[expired-401] PASSED",
        "test auth::token::v2_expires ... FAILED",
        "token: rejects an expired one",
        "task-0123456789abcdefghij",
        "test_hf_model_loads_from_the_local_cache",
        "test_hf_model_v2_loads_from_the_local_cache",
        "sk-learn-pipeline-fits-the-data",
        "https://example.invalid:8080/a@b",
        "toolu_01A09q90qw90lq917835lq9",
        "max_token=100000",
    ],
)
def test_names_and_identifiers_stay(text):
    assert mask(text) == text


def test_two_secrets_stay_apart_within_a_value():
    masked = mask_all({KEY: (KEY + "a", 1, None)})
    assert masked == {mask(KEY): [mask(KEY + "a"), 1, None]}
    assert mask(KEY) != mask(KEY + "a")


def test_a_key_that_is_cut_short_does_not_hide_what_follows():
    masked = mask("-----BEGIN PRIVATE KEY-----\n" + "MIIEow" * 10 + "\n1 failed in 0.01s")
    assert ("MIIEow" in masked, masked.endswith("\n1 failed in 0.01s")) == (False, True)
