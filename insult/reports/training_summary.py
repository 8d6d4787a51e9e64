"""What `insult train` prints when it is done."""

from insult.stack.model import Model
from insult.stack.summary import mean_summary
from insult.tables.terminal import printable

TOP_GROUPS = 5


def training_summary(model: Model) -> str:
    lines = [f"Trained on {model.summary['rows']:,} rows in {model.summary['seconds']:.1f} s."]
    for label in model.label_columns:
        name = label.output_name
        figures = mean_summary([model.summary["labels"][target] for target in label.targets])
        mean = f", the mean of its {len(label.classes)} classes" if label.classes else ""
        best = max(figures["models"], key=lambda column: column["auc"])
        lines += [
            "",
            f"{name}: cross-validated AUC{mean}",
            f"  stack          {figures['auc']:.4f}",
            f"  plain average  {figures['average_auc']:.4f}",
            f"  best single    {best['auc']:.4f}  {best['name']}",
        ]
        if "latest_auc" in figures:
            latest = figures["latest_auc"]
            measured = (
                "has only one class" if latest is None else f"{latest:.4f}  trained on earlier rows"
            )
            lines.append(f"  latest fifth   {measured}")
        if not label.classes:
            lines.append(f"Flags at {model.thresholds[name]:.3f}, where F1 is {figures['f1']:.3f}.")
        lines.append("Top groups, by the AUC lost when their scores are shuffled:")
        groups = sorted(figures["groups"], key=lambda group: -group["importance"])[:TOP_GROUPS]
        lines += [f"  {group['importance']:7.4f}  {group['name']}" for group in groups]
    return "\n".join(map(printable, lines))
