from collections import Counter

import pytest

from insult import InsultError
from insult.models.linear import Logistic
from insult.stack.config import Config
from insult.stack.config_file import load_config, parse_setting, presets


@pytest.fixture
def load(tmp_path):
    def from_text(text, **settings):
        (tmp_path / "config.yaml").write_text(text)
        return load_config(tmp_path / "config.yaml", settings)

    return from_text


@pytest.mark.parametrize("preset", presets())
def test_a_preset_survives_being_spelt_out(preset):
    config = load_config(preset)
    assert Config.of(config.plain()) == config
    assert len({column.name for column in config.columns()}) == len(config.columns())


def test_original_has_the_110_columns_of_2012():
    assert Counter(column.group for column in load_config("original").columns()) == {
        "stems": 6,
        "words": 4,
        "tags": 3,
        "shapes": 2,
        "stem subsequences": 7,
        "tag subsequences": 7,
        "characters": 8,
        "characters, sentence level": 12,
        "mixed": 7,
        "language models": 24,
        "syntax": 23,
        "statistics": 7,
    }


def test_full_is_the_whole_system():
    config = load_config("configs/full.yaml")
    assert sum(type(member.model) is Logistic for member in config.members) >= 110
    groups = Counter(column.group for column in config.columns())
    assert groups["language models"] == 24 and groups["sentence level"] > 0
    assert config.stacker.kind == "forest"


def test_lists_are_grids_unless_the_key_takes_a_list(load):
    config = load(
        """
        models:
          - features: [{ngrams: {lengths: [1, 2]}}, {characters: {lengths: [[3], [4, 5]]}}]
            C: [1e-1, 2]
            learner: [logistic, ranking]
            pairs: 50
        """
    )
    models = [member.model for member in config.members]
    assert len(models) == 3 * 2 * 2
    assert {model.features.lengths for model in models} == {(1, 2), (3,), (4, 5)}
    assert {model.C for model in models} == {0.1, 2}


def test_extends_adds_models_and_merges_sections(load):
    config = load("{extends: fast, models: [{features: shapes}], stacker: {trees: 7}}")
    fast = load_config("fast")
    assert config.members[:-1] == fast.members
    assert (config.stacker.trees, config.stacker.max_depth) == (7, fast.stacker.max_depth)


def test_settings_reach_the_models_that_have_the_key():
    spelt = ["models.min_df=5", "models.stems.C=[1,2]", "models.features.subsequences.window=3"]
    config = load_config("fast", dict(map(parse_setting, spelt)))
    linear = [member for member in config.members if isinstance(member.model, Logistic)]
    assert {member.model.min_df for member in linear} == {5}
    assert {member.model.C for member in linear if member.group == "stems"} == {1, 2}
    assert linear[0].model.features.window == 3


def test_data_files_are_relative_to_the_config(load, tmp_path):
    assert load("{extends: fast, data: {files: a.csv}}").data.files == (str(tmp_path / "a.csv"),)


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "is not a config"),
        ("models: [", "not valid YAML"),
        ("seed: 1\nseed: 2", "'seed' is repeated"),
        ("seed: 1", "needs `models`"),
        ("model: []", "unknown key 'model'. Valid keys: .*models"),
        ("extends: fsat", "Presets: .*fast, full"),
        ("extends: config.yaml", "extends itself"),
        ("models: [3]", "models.0 must be a mapping"),
        ("models: [{weighting: tf}]", "models.0 needs the key 'features'"),
        ("models: [{features: ngram}]", "models.0.features: .*'ngram'. Choose from: .*ngrams"),
        ("models: [{features: ngrams, weighting: idf}]", "models.0.weighting is 'idf'.*tfidf"),
        ("models: [{features: ngrams, learner: svm}]", "models.0.learner: .*logistic"),
        ("models: [{features: ngrams, c: 1}]", "unknown key 'c'. Valid keys: .*C"),
        ("models: [{features: ngrams, C: 0}]", "models.0: C must be from"),
        ("models: [{features: ngrams, C: .nan}]", "must be a number"),
        ("models: [{features: ngrams, C: []}]", "must list from 1"),
        ("models: [{features: statistics}]", "learner: direct"),
        ("models: [{features: {subsequences: {window: 99}}}]", "subsequences: window must be"),
        ("models: [{features: {mixed: {forms: stem pos}}}]", "'pos' is no layer"),
        ("{extends: fast, stacker: {kind: svm}}", "stacker.kind .*forest, extra_trees, logistic"),
        ("{extends: fast, stacker: {trees: [1, 2]}}", "stacker.trees takes one value"),
        ("{extends: fast, folds: {count: many}}", "folds.count is 'many'.*whole number"),
        ("{extends: fast, set: {models.depth: 1}}", "matches no model.*min_df"),
        ("{extends: fast, plugins: nowhere}", "Can't import the plugin 'nowhere'"),
        ("a: !!python/object/apply:os.getcwd []", "not valid YAML"),
    ],
)
def test_a_mistake_names_the_key_and_the_choices(load, text, message):
    with pytest.raises(InsultError, match=message):
        load(text)


def test_only_true_and_false_are_booleans(load):
    config = load("extends: fast\ndata: {positive: OFF}\ntext: {language: no, links: false}")
    assert (config.data.positive, config.text.language) == (("OFF",), "norwegian")
    assert config.text.links is False
    assert parse_setting("data.labels=[on, NO, null]")[1] == ["on", "NO", None]
