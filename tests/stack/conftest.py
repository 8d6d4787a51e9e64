import pytest

from insult.stack import base_scores


@pytest.fixture
def fitted(monkeypatch):
    """The models that have really been fitted."""
    models, fit = [], base_scores.fit_prepared

    def spy(wanted, *arguments):
        models.extend(wanted)
        return fit(wanted, *arguments)

    monkeypatch.setattr(base_scores, "fit_prepared", spy)
    return models
