"""More options, better questions and answers about an option, from a model behind one small protocol."""
