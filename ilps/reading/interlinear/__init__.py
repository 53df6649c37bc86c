"""What the formats of interlinear text share: a phrase's analysis, and its way to a sentence."""
