"""Reading the text that people, or their programs, have written."""
