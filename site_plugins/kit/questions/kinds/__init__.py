"""The kinds of question, one in each module, and what some of them share."""
