"""Everything that one worker's handlers share."""

from pathlib import Path

from insult.serve.feedback import FeedbackFile
from insult.serve.metrics import Metrics
from insult.serve.served import ModelSlot
from insult.serve.settings import Settings


class State:
    """Making one loads and warms the model. `shared` is a folder that all the workers use."""

    def __init__(self, settings: Settings, shared: Path | None = None) -> None:
        self.settings = settings
        self.metrics = Metrics(shared)
        self.slot = ModelSlot(settings, self.metrics, shared and shared / "spare.insult")
        model = self.slot.served.model
        labels = [column.name for column in model.label_columns]
        self.feedback = settings.feedback and FeedbackFile(
            settings.feedback, model.text_column or "text", labels
        )
