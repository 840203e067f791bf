"""FourQ's inner loops: the point formulas, over a field unit for each instruction set."""
