"""What a caller asks, as a `Questionnaire`: questions, a saved interview, a class, a verdict or a review."""
