"""Scripts for the ERP's own interpreter. The kit runs them as programs, and never imports them."""
