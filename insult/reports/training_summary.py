"""What `insult train` prints when it is done."""

from insult.stack.model import Model
from insult.tables.terminal import printable

TOP_GROUPS = 5


def training_summary(model: Model) -> str:
    lines = [f"Trained on {model.summary['rows']:,} rows in {model.summary['seconds']:.1f} s."]
    flagged = {label.output_name for label in model.label_columns if not label.classes}
    for name, figures in model.summary["labels"].items():
        best = max(figures["models"], key=lambda column: column["auc"])
        lines += [
            "",
            f"{name}: cross-validated AUC",
            f"  stack          {figures['auc']:.4f}",
            f"  plain average  {figures['average_auc']:.4f}",
            f"  best single    {best['auc']:.4f}  {best['name']}",
        ]
        if "latest_auc" in figures:
            latest = figures["latest_auc"]
            measured = f"{latest:.4f}  trained on earlier rows" if latest else "has only one class"
            lines.append(f"  latest fifth   {measured}")
        if name in flagged:
            lines.append(f"Flags at {model.thresholds[name]:.3f}, where F1 is {figures['f1']:.3f}.")
        lines.append("Top groups, by the AUC lost when their scores are shuffled:")
        groups = sorted(figures["groups"], key=lambda group: -group["importance"])[:TOP_GROUPS]
        lines += [f"  {group['importance']:7.4f}  {group['name']}" for group in groups]
    return "\n".join(map(printable, lines))
