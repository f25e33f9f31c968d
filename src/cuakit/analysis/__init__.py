"""Reading finished runs: tables of figures, comparisons, audits and reports."""
